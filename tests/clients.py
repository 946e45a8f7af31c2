"""Plays through both of python-chess's clients. The arguments are the engine's command line."""

import logging
import sys
import unittest

import chess
import chess.engine
import chess.variant

PROGRAM = sys.argv[1:]
GAMES = ["chess", "crazyhouse", "atomic", "antichess", "horde", "3check", "kingofthehill"]
MATE_IN_ONE = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2"


class Uci(unittest.TestCase):
    def start(self) -> chess.engine.SimpleEngine:
        return chess.engine.SimpleEngine.popen_uci(PROGRAM, timeout=120)

    def setUp(self) -> None:
        # python-chess only logs a line that it cannot read. It has no use for XBoard's `setup`.
        logger = logging.getLogger("chess.engine")
        logger.addFilter(lambda record: "'setup (" not in record.getMessage())
        self.enterContext(self.assertNoLogs(logger, "WARNING"))
        self.engine = self.enterContext(self.start())

    def play(self, board: chess.Board, limit: chess.engine.Limit, ponder: bool = False) -> None:
        game = object()
        while not board.is_game_over(claim_draw=True) and len(board.move_stack) < 80:
            result = self.engine.play(
                board, limit, game=game, ponder=ponder, info=chess.engine.INFO_ALL
            )
            assert result.move is not None
            self.assertIn(result.move, board.legal_moves)
            self.assertEqual(result.info["pv"][0], result.move)
            board.push(result.move)

    def test_each_of_lichess_games_is_played(self) -> None:
        boards = [chess.variant.find_variant(name)() for name in [*GAMES, "racingkings"]]
        for board in [*boards, chess.Board.from_chess960_pos(123)]:
            with self.subTest(board.uci_variant, chess960=board.chess960):
                self.play(board, chess.engine.Limit(depth=3))

    def test_it_ponders_on_a_clock(self) -> None:
        limit = chess.engine.Limit(white_clock=0.3, black_clock=0.3, white_inc=0, black_inc=0)
        self.play(chess.Board(), limit, ponder=True)

    def test_it_analyses_the_moves_that_it_is_given(self) -> None:
        board, limit = chess.Board(MATE_IN_ONE), chess.engine.Limit(depth=3)
        self.assertEqual(self.engine.analyse(board, limit)["score"].black(), chess.engine.Mate(1))
        only = [chess.Move.from_uci("a7a6")]
        self.assertEqual(self.engine.analyse(board, limit, root_moves=only)["pv"][:1], only)


class Cecp(Uci):
    def start(self) -> chess.engine.SimpleEngine:
        return chess.engine.SimpleEngine.popen_xboard(PROGRAM, timeout=120)

    def test_it_takes_options(self) -> None:
        self.engine.configure({"memory": 2, "cores": 2, "SkillLevel": 3, "Syzygy50MoveRule": False})
        self.play(chess.Board(MATE_IN_ONE), chess.engine.Limit(nodes=200))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
