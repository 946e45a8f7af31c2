// The pieces and the signs on squares. They are part of the script, so drawing one fetches nothing.
// The style sheet sets a piece's fill, its outline, and the colour of its details.

import { defineShapes } from "../base/dom.js";

defineShapes(`
  <g id="piece-pawn">
    <path d="M34 78c7-7 10-15 10-25h12c0 10 3 18 10 25z"/>
    <circle cx="50" cy="33" r="12"/>
    <path d="M40 44h20a4.5 4.5 0 0 1 0 9H40a4.5 4.5 0 0 1 0-9z"/>
    <path d="M28 88v-4q0-6 7-6h30q7 0 7 6v4z"/>
  </g>
  <g id="piece-knight">
    <path d="M32 78c0-13 11-18 15-30-5 4-10 4-14 7-3 3-4 7-9 6-4-1-10-4-9-10 2-6 9-14 12-21 2-4 6-7 10-8l1-11 9 9c20 1 31 22 27 58z"/>
    <path d="M24 88v-4q0-6 7-6h38q7 0 7 6v4z"/>
    <circle cx="35" cy="35" r="2.8" fill="currentColor" stroke="none"/>
    <circle cx="21.5" cy="51" r="1.7" fill="currentColor" stroke="none"/>
    <path d="M53 28c11 6 15 21 14 42" fill="none" stroke="currentColor"/>
  </g>
  <g id="piece-bishop">
    <circle cx="50" cy="14" r="5"/>
    <path d="M50 19c12 9 19 19 19 29 0 7-4 12-9 15H40c-5-3-9-8-9-15 0-10 7-20 19-29z"/>
    <path d="M33 78q7-3 8-9h18q1 6 8 9z"/>
    <path d="M38 62h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z"/>
    <path d="M24 88v-4q0-6 7-6h38q7 0 7 6v4z"/>
    <path d="M57 34l-8 14" fill="none" stroke="currentColor"/>
  </g>
  <g id="piece-rook">
    <path d="M31 78l4-8 1-29-8-7V17h10v8h7v-8h10v8h7v-8h10v17l-8 7 1 29 4 8z"/>
    <path d="M24 88v-4q0-6 7-6h38q7 0 7 6v4z"/>
    <path d="M41 41h18M40 69h20" fill="none" stroke="currentColor"/>
  </g>
  <g id="piece-queen">
    <path d="M31 78c1-12-7-28-15-46l18 19-1-29 12 26 5-31 5 31 12-26-1 29 18-19c-8 18-16 34-15 46z"/>
    <circle cx="15" cy="29" r="5"/>
    <circle cx="32" cy="19" r="5"/>
    <circle cx="50" cy="14" r="5"/>
    <circle cx="68" cy="19" r="5"/>
    <circle cx="85" cy="29" r="5"/>
    <path d="M24 88v-4q0-6 7-6h38q7 0 7 6v4z"/>
    <path d="M35 67q15-5 30 0" fill="none" stroke="currentColor"/>
  </g>
  <g id="piece-king">
    <path d="M47 7h6v6h6v6h-6v11h-6V19h-6v-6h6z"/>
    <path d="M50 27c8 0 10 7 9 13l-9 20-9-20c-1-6 1-13 9-13z"/>
    <path d="M31 78c1-14-16-19-16-32 0-13 24-17 35 6 11-23 35-19 35-6 0 13-17 18-16 32z"/>
    <path d="M24 88v-4q0-6 7-6h38q7 0 7 6v4z"/>
    <path d="M50 55v6M36 69q14-5 28 0" fill="none" stroke="currentColor"/>
  </g>
  <g id="piece-alfil">
    <path d="M42 78l2-20c-4 1-9-1-12-5-2 7-1 12 1 16 1 5-6 8-10 3-6-8-7-20-5-31 2-14 12-22 27-22 24 0 33 24 28 59z"/>
    <path d="M32 53c-6 5-13 6-21 3 7-1 13-4 17-9z"/>
    <path d="M24 88v-4q0-6 7-6h38q7 0 7 6v4z"/>
    <circle cx="32" cy="36" r="2.8" fill="currentColor" stroke="none"/>
    <path d="M46 29c14-4 20 5 18 15-1 8-7 13-12 11-4-2-6-6-6-10" fill="none" stroke="currentColor"/>
  </g>
  <g id="piece-dabbabah">
    <path d="M24 76V44h-6l32-28 32 28h-6v32z"/>
    <path d="M43 58v-9a7 7 0 0 1 14 0v9z" fill="none" stroke="currentColor"/>
    <circle cx="33" cy="77" r="11"/>
    <circle cx="67" cy="77" r="11"/>
    <circle cx="33" cy="77" r="3" fill="currentColor" stroke="none"/>
    <circle cx="67" cy="77" r="3" fill="currentColor" stroke="none"/>
  </g>
  <g id="piece-half-duck">
    <path d="M28 31l-15 5q5 7 18 5z"/>
    <path d="M36 78c-12-4-17-18-1-31-5-3-8-8-8-14 0-9 7-15 15-15s15 6 15 15c0 6-3 10-5 15 12 3 22 1 32-6 3 18-4 32-18 36z"/>
    <path d="M24 88v-4q0-6 7-6h38q7 0 7 6v4z"/>
    <circle cx="38" cy="30" r="2.8" fill="currentColor" stroke="none"/>
    <path d="M43 60c6 10 20 10 28-2" fill="none" stroke="currentColor"/>
  </g>
  <g id="piece-cannon">
    <path d="M22 48l52-27 9 18-50 31c-15 6-25-14-11-22z"/>
    <path d="M71 19l7-3 11 23-7 4z"/>
    <path d="M42 68L16 82v6h10l24-12z"/>
    <circle cx="52" cy="70" r="18"/>
    <path d="M52 58v24M40 70h24M43.5 61.5l17 17M60.5 61.5l-17 17" fill="none" stroke="currentColor"/>
  </g>
  <g id="piece-grasshopper">
    <path d="M27 35c-1-9-5-16-13-20 9 2 15 10 16 20zM32 35c1-9 5-16 12-21-5 6-8 13-9 22z"/>
    <path d="M36 60l-7 18h4l8-17z"/>
    <path d="M34 42c20 0 42 8 54 24-20 5-42 2-56-5z"/>
    <path d="M29 34c8 0 12 6 12 14s-6 16-14 16c-6 0-9-6-9-14s3-16 11-16z"/>
    <path d="M46 58c3-12 13-26 25-34l4 2 1 52h-5l-2-41c-3 10-8 19-15 25-5 3-9 0-8-4z"/>
    <path d="M24 88v-4q0-6 7-6h38q7 0 7 6v4z"/>
    <circle cx="28" cy="45" r="3.2" fill="currentColor" stroke="none"/>
  </g>
  <g id="piece-archbishop">
    <circle cx="67" cy="11" r="4.5"/>
    <path d="M67 15c11 8 17 17 17 26 0 7-4 12-9 15l1 22H52V38c1-9 6-16 15-23z"/>
    <path d="M73 29l-6 12" fill="none" stroke="currentColor"/>
    <path d="M28 78c0-10 8-14 11-23-4 3-8 3-11 5-2 3-3 6-7 5-4-1-8-3-7-8 1-5 7-11 9-17 2-3 5-5 8-6l1-10 7 8c16 1 24 17 22 46z"/>
    <path d="M20 88v-4q0-6 7-6h48q7 0 7 6v4z"/>
    <circle cx="30" cy="44" r="2.5" fill="currentColor" stroke="none"/>
    <path d="M44 41c7 5 9 16 9 29" fill="none" stroke="currentColor"/>
  </g>
  <g id="piece-chancellor">
    <path d="M48 78V34l-5-6V12h9v8h7v-8h9v8h7v-8h9v16l-7 7 1 35 3 8z"/>
    <path d="M58 35h14" fill="none" stroke="currentColor"/>
    <path d="M28 78c0-10 8-14 11-23-4 3-8 3-11 5-2 3-3 6-7 5-4-1-8-3-7-8 1-5 7-11 9-17 2-3 5-5 8-6l1-10 7 8c16 1 24 17 22 46z"/>
    <path d="M20 88v-4q0-6 7-6h51q7 0 7 6v4z"/>
    <circle cx="30" cy="44" r="2.5" fill="currentColor" stroke="none"/>
    <path d="M44 41c7 5 9 16 9 29" fill="none" stroke="currentColor"/>
  </g>
  <g id="piece-amazon">
    <path d="M36 38L25 17l15 10 5-16 8 15 12-14 1 17 15-7-10 22z"/>
    <circle cx="24" cy="15" r="4"/>
    <circle cx="45" cy="9" r="4"/>
    <circle cx="66" cy="10" r="4"/>
    <circle cx="83" cy="20" r="4"/>
    <path d="M34 78c0-8 9-11 12-19-5 3-9 3-13 6-3 2-4 5-9 4-4-1-8-4-7-9 2-5 9-11 12-17 2-4 5-7 10-8 24-4 40 8 35 43z"/>
    <path d="M24 88v-4q0-6 7-6h40q7 0 7 6v4z"/>
    <circle cx="37" cy="47" r="2.6" fill="currentColor" stroke="none"/>
    <path d="M54 43c9 4 12 14 12 27" fill="none" stroke="currentColor"/>
  </g>
  <g id="piece-token">
    <circle cx="50" cy="52" r="36"/>
    <circle cx="50" cy="52" r="29" fill="none" stroke="currentColor" stroke-width="1.5"/>
  </g>
  <symbol id="blast" viewBox="0 0 100 100">
    <path d="M50 5l8 24 22-13-8 24 24 6-22 11 14 22-25-6-5 23-13-21-20 14 4-24-24-7 22-12-11-22 24 8z" fill="#e8590c"/>
    <path d="M50 28l5 14 14-3-9 12 9 12-14-3-5 14-5-14-14 3 9-12-9-12 14 3z" fill="#ffd43b"/>
  </symbol>
  <symbol id="target-step" viewBox="0 0 100 100">
    <circle cx="50" cy="50" r="14"/>
  </symbol>
  <symbol id="target-capture" viewBox="0 0 100 100">
    <path fill-rule="evenodd" d="M0 0h100v100H0zM50-6a56 56 0 1 0 .1 0z"/>
  </symbol>
  <symbol id="target-forbidden" viewBox="0 0 100 100">
    <path d="M42 36l-6 6 8 8-8 8 6 6 8-8 8 8 6-6-8-8 8-8-6-6-8 8z"/>
  </symbol>
  <symbol id="target-arc" viewBox="0 0 100 100">
    <circle cx="50" cy="50" r="23"/>
    <path d="M37 58c1-20 19-22 24-3M53 52l8 6 4-10" fill="none" stroke="#fff" stroke-width="5" stroke-linecap="round" stroke-linejoin="round"/>
  </symbol>
  <symbol id="target-both-ways" viewBox="0 0 100 100">
    <circle cx="50" cy="50" r="23"/>
    <path d="M44 62V38l-7 7M56 38v24l7-7" fill="none" stroke="#fff" stroke-width="5" stroke-linecap="round" stroke-linejoin="round"/>
  </symbol>
`);
