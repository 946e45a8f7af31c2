"""Uses the program in a terminal, as a person would. The arguments are its command line."""

import os
import pty
import re
import select
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = sys.argv[1:]
CTRL_C = "\x03"


class Terminal:
    def __init__(self, folder: Path, arguments: list[str]) -> None:
        self.child, self.line = pty.fork()
        if self.child == 0:
            # A shell ignores Ctrl-C in what it runs in the background, and a child inherits that.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.chdir(folder)
            os.execvp(PROGRAM[0], PROGRAM + arguments)
        self.shown = b""

    def type(self, keys: str) -> None:
        os.write(self.line, keys.encode())

    def wait_for(self, words: str) -> None:
        # Wine draws spaces and line ends with escape sequences.
        def letters(text: bytes) -> bytes:
            return re.sub(rb"\x1b\[[0-9;?]*[A-Za-z]|\s", b"", text)

        deadline = time.monotonic() + 120
        while letters(words.encode()) not in letters(self.shown):
            if time.monotonic() > deadline or not self.read():
                raise AssertionError(f"no {words!r} in {self.shown!r}")

    def read(self) -> bool:
        """Whether the terminal is still open."""
        try:
            if select.select([self.line], [], [], 0.1)[0]:
                self.shown += os.read(self.line, 1 << 16)
        except OSError:
            return False
        return True

    def wait_for_end(self) -> None:
        deadline = time.monotonic() + 30
        while os.waitpid(self.child, os.WNOHANG) == (0, 0):
            assert time.monotonic() < deadline, f"it still runs, after {self.shown!r}"
            self.read()


class Console(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="mes échecs ")))

    def piped(self, *arguments: str, text: str = "") -> str:
        command = PROGRAM + list(arguments)
        return subprocess.check_output(
            command, cwd=self.folder, input=text, encoding="utf-8", stderr=subprocess.STDOUT
        )

    def test_it_says_what_it_waits_for_but_not_into_a_pipe(self) -> None:
        terminal = Terminal(self.folder, [])
        terminal.wait_for("waiting for UCI")
        terminal.wait_for("steeplechase play")
        # Wine takes over the terminal only once the program reads.
        time.sleep(2)
        terminal.type("quit\r")
        terminal.wait_for_end()
        self.assertEqual(self.piped(text="isready\n"), "readyok\n")

    def test_ctrl_c_stops_a_match_which_then_resumes(self) -> None:
        flags = "match -engine cmd=self name=Zoë -engine cmd=self -each nodes=3000 -rounds 6"
        files = ["-pgnout", "file=parties d'été.pgn", "-config", "outname=état du match.json"]
        terminal = Terminal(self.folder, [*flags.split(), "-maxmoves", "20", *files])
        terminal.wait_for("Finished game 2")
        terminal.type(CTRL_C)
        terminal.wait_for("resume with")
        terminal.wait_for_end()
        self.assertIn("Games: 12,", self.piped("match", "-config", "file=état du match.json"))
        games = (self.folder / "parties d'été.pgn").read_text(encoding="utf-8")
        self.assertEqual(games.count('[White "Zoë"]'), 6)

    def test_ctrl_c_stops_the_board(self) -> None:
        terminal = Terminal(self.folder, ["play", "--no-open", "--port", "0"])
        terminal.wait_for("Press Ctrl-C")
        terminal.type(CTRL_C)
        terminal.wait_for_end()


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
