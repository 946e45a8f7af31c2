import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

/** The folders that each layer of the page may import from. The screens stand above these. */
const LAYERS = { base: [], board: ["base"], shared: ["base", "board"] };

export default [
  { ignores: ["target/", "bindings/js/core/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
  ...Object.entries(LAYERS).map(([folder, below]) => {
    const regex = `^\\.\\./(?!(${below.join("|")})/)`;
    const patterns = [{ regex, message: "Imports run one way." }];
    return { files: [`web/${folder}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
  }),
  {
    files: ["tests/**", "benches/**", "bindings/js/build.js"],
    languageOptions: { globals: globals.node },
  },
];
