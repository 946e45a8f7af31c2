"""The Python package, as it is installed."""

import copy
import gzip
import io
import pickle
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import chess
import chess.variant
import steeplechase
from steeplechase import Board, Engine, Move, pgn

COMMAND = Path(sys.executable).with_name("steeplechase")


def setUpModule():
    # A shell ignores Ctrl-C in what it runs in the background, and a child inherits that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def played(game, moves):
    board = Board(game=game)
    for san in moves.split():
        board.push_san(san)
    return board


class Rules(unittest.TestCase):
    def test_in_chess_it_answers_as_python_chess_does(self):
        def state(board):
            moves = {
                (move.uci(), move.from_square, move.to_square, board.san(move))
                + (board.is_capture(move), board.is_castling(move), board.gives_check(move))
                for move in board.legal_moves
            }
            pieces = {square: piece.symbol() for square, piece in board.piece_map().items()}
            rights = board.turn, board.ep_square, board.is_check()
            return board.fen(), str(board), rights, moves, pieces

        self.assertEqual(steeplechase.STARTING_FEN, chess.STARTING_FEN)
        self.assertEqual(steeplechase.COLORS, list(chess.COLORS))
        kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
        for seed in range(5):
            dice, ours, theirs = random.Random(seed), Board(kiwipete), chess.Board(kiwipete)
            while not (outcome := ours.outcome()):
                move = dice.choice(ours.legal_moves)
                ours.push(move)
                theirs.push_uci(move.uci())
                self.assertEqual(state(ours), state(theirs))
            self.assertEqual(outcome.result(), theirs.result(claim_draw=True))
            while theirs.move_stack:
                self.assertEqual(ours.pop().uci(), theirs.pop().uci())
            self.assertEqual(ours, Board(kiwipete))
            self.assertRaises(IndexError, ours.pop)

    def test_each_kind_of_draw_is_told_by_itself(self):
        for ranks in "8/8/8/8/8/6B1", "1Q6/8/8/8/8/8", "8/8/8/8/8/8":
            fen = f"k7/2K5/{ranks} b - -"
            ours, theirs = Board(fen), chess.Board(fen)
            for name in "is_stalemate", "is_insufficient_material", "is_checkmate":
                self.assertEqual(getattr(ours, name)(), getattr(theirs, name)(), (fen, name))

    def test_a_double_step_leaves_its_square_though_no_pawn_can_take(self):
        self.assertEqual(played("chess", "e4").ep_square, steeplechase.E3)
        self.assertEqual(played("berolina", "e2c4").ep_square, steeplechase.D3)
        self.assertIsNone(played("dynamic", "b4 b5 bd5").ep_square)
        board = Board("4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1")
        board.push_san("Kd8")
        self.assertIsNone(board.ep_square)
        for twin in board.copy(), pickle.loads(pickle.dumps(board)):
            twin.pop()
            self.assertEqual([twin.ep_square, twin.root().ep_square], [steeplechase.E3] * 2)
        self.assertIsNone(Board("4k3/8/8/8/4P3/8/8/4K3 b - a3 0 1").ep_square)

    def test_every_game_is_played_to_its_end_and_survives_pgn_and_pickle(self):
        engine = Engine(hash=1)
        for game in [*steeplechase.games(), "jockey+nimble"]:
            board = Board(game=game)
            while not board.is_game_over():
                board.push(engine.play(board, nodes=30))
            read = next(pgn.read_games(io.StringIO(str(pgn.Game.from_board(board)))))
            self.assertEqual(read.headers["Result"], board.result())
            for twin in read.end().board(), pickle.loads(pickle.dumps(board)), copy.copy(board):
                self.assertEqual((twin.fen(), twin.move_stack), (board.fen(), board.move_stack))

    def test_lichess_games_follow_python_chess(self):
        chance = random.Random(1)
        for game in ["crazyhouse", "atomic", "antichess", "horde", "racingkings", "3check"] * 3:
            board, peer = Board(game=game), chess.variant.find_variant(game)()
            while not board.is_game_over():
                moves = sorted(map(str, board.legal_moves))
                self.assertEqual(moves, sorted(map(str, peer.legal_moves)), board)
                move = chance.choice(moves)
                board.push(Move.from_uci(move))
                peer.push_uci(move)
                if isinstance(peer, chess.variant.CrazyhouseBoard):
                    self.assertEqual(board.promoted, peer.promoted)
                    self.assertEqual([*map(str, board.pockets)], [*map(str, peer.pockets)])
            ours, theirs = board.outcome(), peer.outcome()
            if ours and theirs:
                self.assertEqual(ours.winner, theirs.winner, board)
                cause = getattr(steeplechase.Termination, theirs.termination.name)
                self.assertEqual(ours.termination, cause, board)
            self.assertEqual(board.is_variant_win(), peer.is_variant_win(), board)
            self.assertEqual(board.is_variant_loss(), peer.is_variant_loss(), board)

    def test_pieces_are_held_turned_over_and_gated(self):
        shogi = played("shogi", "c3c4 g7g6 b2h8+")
        horse = shogi.piece_at(steeplechase.H8)
        self.assertEqual((horse.piece_type, horse.promoted_from), ("h", "b"))
        pocket = shogi.pockets[steeplechase.WHITE]
        self.assertEqual((pocket.count("b"), pocket.count("p"), len(pocket)), (1, 0, 1))
        picture = ElementTree.fromstring(shogi.svg())
        texts = {part.get("class"): "".join(part.itertext()).split() for part in picture}
        self.assertEqual((texts["white-hand"], texts["h8"]), (["1"], ["H+B"]))
        kyoto = Board("4k/5/5/5/K4[P] w - - 0 1", game="kyotoshogi")
        kyoto.push(Move(steeplechase.C3, steeplechase.C3, promotion="+", drop="p"))
        self.assertEqual((kyoto.peek().uci(), kyoto.promoted), ("+P@c3", 1 << steeplechase.C3))
        gates = played("seirawan", "Nf3/H")
        self.assertEqual((gates.peek().uci(), str(gates.pockets[True])), ("g1f3h", "e"))
        for uci in ["P@e4", "+P@c3", "c6c7+", "c7c6-", "h1e1h", "e1e1", "l9l10q", "a10l10"]:
            self.assertEqual(pickle.loads(pickle.dumps(Move.from_uci(uci))).uci(), uci)
        for uci in ["++P@c3", "-P@c3", "+@c3", "P@c3+", "c6c7++", "a1b@c3", "m1m2", "a11a1"]:
            self.assertRaises(steeplechase.InvalidMoveError, Move.from_uci, uci)

    def test_a_larger_board_has_its_squares(self):
        board = played("xiangqi", "b3b10")
        square = steeplechase.parse_square("b10")
        self.assertEqual((board.files, board.ranks, board.peek().to_square), (9, 10, square))
        self.assertEqual(board.piece_at(square).name, "cannon")
        for square in range(120):
            name = steeplechase.square_name(square)
            self.assertEqual(Move(square, square).uci(), name * 2)

    def test_a_game_from_a_file_outlives_the_file(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "mine.ini")
            path.write_text("[camels:chess]\ncustomPiece1 = n:C\n[big:chess]\nmaxRank = 10\n")
            self.assertEqual(steeplechase.games(path), ["camels"])
            self.assertRaisesRegex(ValueError, "line 4", Board, game="big", variants=path)
            board = Board(game="camels+filesharing", variants=path)
        board.push_san("Nc4")
        self.assertEqual(board.piece_map()[steeplechase.C4].name, "camel")
        self.assertIn(">N</text>", board.svg())
        read = next(pgn.read_games(io.StringIO(str(pgn.Game.from_board(board)))))
        for twin in read.end().board(), pickle.loads(pickle.dumps(board)):
            self.assertEqual((twin, twin.game), (board, "camels+filesharing"))

    def test_what_may_change_is_hidden(self):
        names = {*dir(steeplechase), *dir(pgn), *dir(steeplechase.engine)}
        self.assertEqual(names & {"VERSION", "MAX_LEVEL", "Reader", "Searcher", "Tree"}, set())

    def test_moves_and_outcomes_are_values(self):
        board = played("chess", "f3 e5 g4 Qh4")
        outcome = board.outcome()
        assert outcome
        self.assertEqual(outcome.termination, steeplechase.Termination.CHECKMATE)
        self.assertEqual((outcome.winner, bool(board.legal_moves)), (steeplechase.BLACK, False))
        promotion = Move(steeplechase.A7, steeplechase.A8, steeplechase.QUEEN)
        self.assertEqual({promotion}, {Move.from_uci("a7a8q")})
        self.assertEqual(Board(game="jockey").push_san("B@a1").drop, steeplechase.BISHOP)

    def test_a_notebook_gets_the_pieces_and_their_counts(self):
        board = played("nimble", "Nf3")
        cells = {cell.get("class"): cell for cell in ElementTree.fromstring(board._repr_svg_())}
        drawn = {name for name, cell in cells.items() if cell.find(".//{*}path") is not None}
        self.assertEqual(drawn, {steeplechase.square_name(it) for it in board.piece_map()})
        self.assertEqual(cells["f3"].findtext(".//{*}text"), "1")
        self.assertEqual(cells["a1"].get("transform"), "translate(0 700)")

    def test_bad_input_names_its_cause_and_changes_nothing(self):
        board, engine = played("chess", "Nf3 e5 d3 e4"), Engine()
        before = board.fen()
        for act, cause in [
            (lambda: Board(game="nonesuch"), 'unknown game "nonesuch"'),
            (lambda: board.set_fen("8/8/8/8/8/8/8/8 w - -"), "0 kings"),
            (lambda: board.push(Move.from_uci("e2e5")), "e2e5 is not legal"),
            (lambda: board.push_san("Nd2"), "more than one move"),
            (lambda: board.push_uci("é" * 99), "is not a move"),
            (lambda: Move.from_uci("e2é4"), "is not a move"),
            (lambda: board.piece_at(64), "64 is not a square"),
            (lambda: steeplechase.square(12, 0), "is not a square"),
            (lambda: Engine(network=__file__), "not a Steeplechase network"),
            (lambda: Engine(hash=2**20), "cannot give"),
            (lambda: engine.play(board), "needs a limit"),
            (lambda: engine.play(board, nodes=-1), "nodes must be"),
            (lambda: engine.analyse(board, time=float("nan")), "time must be"),
            (lambda: engine.play(played("chess", "f3 e5 g4 Qh4"), depth=1), "game is over"),
        ]:
            self.assertRaisesRegex(ValueError, cause, act)
        self.assertRaisesRegex(ValueError, 'game="jockey"', Board, "jockey")
        self.assertEqual(board.fen(), before)


class Pgn(unittest.TestCase):
    TEXT = '[White "Zoë"]\n\n1. e4! {best} (1. d4 --) e5 1-0\n\n1. e5 *\n\n[Round "3"]\n\n1. c4 *\n'

    def test_a_tree_is_read_changed_and_written_whole(self):
        game = next(pgn.read_games(io.StringIO(self.TEXT)))
        first = game.variations[0]
        self.assertEqual((first.san(), first.comment, first.nags), ("e4", "best", {1}))
        self.assertIs(first.parent, game)
        first.add_variation(Move.from_uci("c7c5"), comment="or", nags=[5])
        game.headers["Result"] = "0-1"
        self.assertIn('[White "Zoë"]', str(game))
        self.assertIn("1. e4 $1 {best} (1. d4 --) 1... e5 (1... c5 $5 {or}) 0-1", str(game))

    def test_what_is_set_on_a_node_stays(self):
        game = next(pgn.read_games(io.StringIO("1. e4 $14 $1 {a} {b} e5 (1... c5) *")))
        self.assertEqual(game.variations[0].comments, ["a", "b"])
        game.starting_comments = ["start"]
        game.variations[0].comments.append("c")
        game.end().comments = ["d", "e"]
        game.end().nags.add(2)
        game.variations[0].variations[1].starting_comments = ["or"]
        game.end().add_variation(Move.from_uci("g1f3"), comment=["f"], starting_comment="g")
        self.assertEqual(game.variations[0].variations[0].comment, "d e")
        self.assertIs(game.end(), game.end())
        moves = "{start} 1. e4 $14 $1 {a} {b} {c} 1... e5 $2 {d} {e} ({or} 1... c5) {g} 2. Nf3 {f}"
        self.assertIn(moves, str(game).replace("\n", " "))

    def test_a_bad_game_is_named_and_the_next_is_read(self):
        handle = io.StringIO(self.TEXT)
        for _ in range(2):
            self.assertIn("Zoë", str(pgn.read_game(handle)))
            self.assertRaisesRegex(ValueError, "line 5.*e5 is not legal", pgn.read_game, handle)
            self.assertIn("1. c4", str(pgn.read_game(handle)))
            self.assertIsNone(pgn.read_game(handle))
            handle.seek(0)

    def test_files_are_read_as_people_save_them(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "mes parties.pgn")
            self.assertRaises(FileNotFoundError, pgn.read_games, path)
            self.assertRaisesRegex(TypeError, "takes an open file", pgn.read_game, path)
            for data in self.TEXT.encode("utf-16"), gzip.compress(self.TEXT.encode("cp1252")):
                path.write_bytes(data)
                for games in pgn.read_games(path), pgn.read_games(io.BytesIO(data)):
                    self.assertEqual(next(games).headers["White"], "Zoë")
                with path.open(encoding="utf-8") as handle:
                    self.assertRaises(UnicodeDecodeError, pgn.read_game, handle)

    def test_a_text_file_is_read_on_from_a_line_that_was_skipped(self):
        with io.TextIOWrapper(io.BytesIO(b"My games\n1. e4 *\n\n1. d4 *\n")) as handle:
            next(handle)
            self.assertIn("1. e4", str(pgn.read_game(handle)))
            self.assertIn("1. d4", str(pgn.read_game(handle)))
            self.assertIsNone(pgn.read_game(handle))

    def test_another_thread_may_have_a_game_but_not_its_reader(self):
        games = pgn.read_games(io.StringIO(self.TEXT))
        with ThreadPoolExecutor() as pool:
            refused = pool.submit(next, games)
            self.assertRaisesRegex(RuntimeError, "only the thread.*MainThread", refused.result)
            self.assertIn("Zoë", pool.submit(str, next(games)).result())


class Search(unittest.TestCase):
    def test_an_analysis_has_its_lines_in_order(self):
        best, second = Engine().analyse(played("chess", "f3 e5 g4"), depth=5, multipv=2)
        self.assertEqual((best["pv"], best["score"].white().mate()), ([Move(59, 31)], -1))
        self.assertEqual(best["score"].white().score(mate_score=1000), -999)
        self.assertFalse(second["score"].is_mate())
        self.assertGreater(best["score"].black(), second["score"].black())
        self.assertLessEqual(best["score"].white(), second["score"].white())

    def test_a_game_that_is_won_has_no_moves_to_go(self):
        board = Board("8/8/8/8/8/8/8/7r w - - 0 1", game="antichess")
        score = Engine().analyse(board, depth=1)["score"].white()
        self.assertEqual((score.mate(), score.score(mate_score=1000)), (0, 1000))

    def test_another_thread_runs_during_a_search_and_ctrl_c_stops_it(self):
        engine, started = Engine(), time.monotonic()
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        with self.assertRaises(KeyboardInterrupt):
            engine.play(Board(), time=60)
        self.assertLess(time.monotonic() - started, 30)
        self.assertIn(engine.play(Board(), nodes=10), Board().legal_moves)


class Command(unittest.TestCase):
    def run_command(self, words, **options):
        return subprocess.run([COMMAND, *words.split()], capture_output=True, text=True, **options)

    def test_it_is_the_whole_program(self):
        version = self.run_command("--version").stdout
        self.assertEqual(version, f"steeplechase {steeplechase.__version__}\n")
        self.assertIn("bestmove", self.run_command("", input="go depth 2\n").stdout)
        self.assertEqual(self.run_command("perft --variant nonesuch 1").returncode, 1)
        with tempfile.TemporaryDirectory() as folder:
            flags = "-engine cmd=self -engine cmd=self -each nodes=20 -rounds 1 -maxmoves 3"
            self.assertIn("Games: 2", self.run_command(f"match {flags}", cwd=folder).stdout)

    def test_ctrl_c_ends_it(self):
        pipe = subprocess.PIPE
        with subprocess.Popen([COMMAND], stdin=pipe, stdout=pipe, text=True) as engine:
            assert engine.stdin and engine.stdout
            print("isready", file=engine.stdin, flush=True)
            self.assertEqual(engine.stdout.readline(), "readyok\n")
            engine.send_signal(signal.SIGINT)
            self.assertEqual(engine.wait(30), -signal.SIGINT)
