// The C++ layer, as a caller sees it. Under valgrind it also shows that the handles free themselves.
#include <algorithm>
#include <touchmove.hpp>
#include <type_traits>

#include "check.h"

using namespace touchmove;
using namespace std::chrono_literals;

static_assert(std::is_trivially_copyable_v<Position> && std::is_trivially_copyable_v<MoveList>);

template <class Work>
static Error error_of(Work work) {
    try {
        work();
    } catch (const Error &thrown) {
        return thrown;
    }
    return Error(TouchmoveError{});
}

static std::size_t perft(const Position &position, int depth) {
    if (depth == 1) return position.count_legal_moves();
    std::size_t nodes = 0;
    for (Move move : position.legal_moves()) nodes += perft(position.after_unchecked(move), depth - 1);
    return nodes;
}

static void a_position_is_a_value() {
    CHECK(Position::start().legal_moves().size() == 20 && perft(Position(), 3) == 8902);
    const Position position = Position::from_fen("1n2k3/P7/8/3pP3/8/8/8/4K2R w K d6 0 9");
    CHECK(position.turn() == !Color::Black && position.en_passant() == Square{43});
    CHECK(position.captures().size() == 5 && position.captures_and_promotions().size() == 9);
    CHECK(position.pieces(Color::Black, PieceKind::Knight) == 1ULL << 57);
    CHECK(position.attackers(57, Color::White) == 1ULL << 48 && position.kind_at(7) == PieceKind::Rook);

    const Move move = position.parse("axb8=Q");
    CHECK(move.piece() == PieceKind::Pawn && move.promotion() == PieceKind::Queen);
    CHECK(position.captured_by(move) == PieceKind::Knight && position.changes(move).removed_count == 2);
    CHECK(position.uci(move) == "a7b8q" && position.san(move) == "axb8=Q+" && position.gives_check(move));
    CHECK(position.after(move).is_check() && position.after(move).threats().checkers == 1ULL << 57);
    CHECK(position.after_null().fen() == "1n2k3/P7/8/3pP3/8/8/8/4K2R b K - 1 9");
    CHECK(!Move{} && !position.is_legal(Move{}) && position.search_outcome() == Outcome::None);

    MoveList quiet = position.quiet_moves();
    std::sort(quiet.begin(), quiet.end(), [](Move a, Move b) { return a.is_castling() > b.is_castling(); });
    CHECK(quiet[0] == position.parse("O-O") && quiet[0].to() == 7);
}

static void a_failure_is_thrown_with_its_code_and_reason() {
    CHECK(error_of([] { Position::from_fen("8/8 w"); }).code == TOUCHMOVE_CODE_INVALID_FEN);
    CHECK(error_of([] { Position().parse(std::string("e4\0x", 4)); }).code == TOUCHMOVE_CODE_INVALID_MOVE);
    CHECK(error_of([] { Position::from_fen("4r1k1/8/8/8/8/8/4R3/4K3 w").parse("Ra2"); }).reason == "pinned");
    CHECK(error_of([] { Board().unmake(); }).code == TOUCHMOVE_CODE_NOTHING_TO_UNMAKE);
}

static void boards_and_games_own_their_handles() {
    Board board;
    board.make(board.find_move(13, 21));
    Board copy = board;
    board = Board();
    CHECK(copy.status().turn == TOUCHMOVE_BLACK && board.perft(3, 1).low == 8902);

    Game game(copy, "60+1");
    game.play(Color::Black, "e5");
    game.pass_time(5s);
    game.play(Color::White, "g4");
    CHECK(error_of([&] { game.play(Color::White, "a3"); }).reason == "not_your_turn");
    CHECK(game.time_left(Color::Black) == 61s && !Game().time_left(Color::Black));
    CHECK(game.clock_readings().size() == 3 && Game().clock_readings().empty());
    game = Game::from_json(game.to_json());
    game.play(Color::Black, "Qh4");
    SAME(Game::from_pgn(game.to_pgn()).state().status.result, "0-1");
    CHECK(game.board().position().search_outcome() == Outcome::Checkmate);

    game = Game();
    game.adjudicate(std::nullopt);
    SAME(game.state().status.result, "1/2-1/2");
}

int main() {
    a_position_is_a_value();
    a_failure_is_thrown_with_its_code_and_reason();
    boards_and_games_own_their_handles();
    puts("the C++ layer passes");
}
