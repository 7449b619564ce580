// touchmove: the rules of chess, for C++17. MIT OR Apache-2.0.
//
// This is a thin layer over touchmove.h, which describes each call and says which are slow. A call
// that fails throws touchmove::Error and changes nothing. Where exceptions are turned off it prints
// the message and aborts, so read untrusted text there with the C functions, which return a code.

#ifndef TOUCHMOVE_HPP
#define TOUCHMOVE_HPP

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "touchmove.h"

namespace touchmove {

// From 0 for a1, and 1 for b1, to 63 for h8.
using Square = std::uint8_t;
// A set of squares, with a bit for each.
using Bitboard = std::uint64_t;

enum class Color : std::uint8_t { White = TOUCHMOVE_WHITE, Black = TOUCHMOVE_BLACK };

// The opponent.
constexpr Color operator!(Color color) { return Color(int(color) ^ (TOUCHMOVE_WHITE | TOUCHMOVE_BLACK)); }

// `None` is the kind on an empty square, and what most moves capture or promote to.
enum class PieceKind : std::uint8_t { Pawn, Knight, Bishop, Rook, Queen, King, None };

enum class Outcome {
    None = TOUCHMOVE_OUTCOME_NONE,
    Checkmate = TOUCHMOVE_OUTCOME_CHECKMATE,
    Stalemate = TOUCHMOVE_OUTCOME_STALEMATE,
    FiftyMoves = TOUCHMOVE_OUTCOME_FIFTY_MOVES,
};

enum class Claim : std::uint8_t {
    ThreefoldRepetition = TOUCHMOVE_THREEFOLD_REPETITION,
    FiftyMoves = TOUCHMOVE_FIFTY_MOVES,
};

// Why a call failed. `what()` is a sentence that names the cause.
class Error : public std::runtime_error {
public:
    explicit Error(const TouchmoveError &error)
        : std::runtime_error(error.message), code(error.code), reason(error.reason), squares(error.squares) {}

    TouchmoveCode code;
    // For a refused move, the reason's name, such as "pinned", and the squares to point to.
    std::string reason;
    Bitboard squares;
};

namespace detail {

[[noreturn]] inline void fail(const TouchmoveError &error) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(error);
#else
    std::fprintf(stderr, "touchmove: %s\n", error.message);
    std::abort();
#endif
}

// Calls a C function with these arguments and a place for its error.
template <class Function, class... Arguments>
inline void call(Function function, Arguments... arguments) {
    TouchmoveError error;
    if (function(arguments..., &error) != TOUCHMOVE_CODE_OK) fail(error);
}

// Like `call`, for a function that gives one value.
template <class Value, class Function, class... Arguments>
inline Value get(Function function, Arguments... arguments) {
    Value value;
    call(function, arguments..., &value);
    return value;
}

// Like `call`, for a function that writes a FEN or a move.
template <class Function, class... Arguments>
std::string text(Function function, Arguments... arguments) {
    char buffer[TOUCHMOVE_MAX_TEXT];
    call(function, arguments..., &buffer[0], sizeof buffer);
    return buffer;
}

// Like `call`, for a function that says how large a buffer it needs.
template <class Item, class Function>
std::vector<Item> sized(Function function, const TouchmoveGame *game) {
    std::vector<Item> items(1);
    std::size_t size = 0;
    function(game, items.data(), 0, &size, nullptr);
    items.resize(size + 1);
    call(function, game, items.data(), items.size(), &size);
    items.resize(size);
    return items;
}

// The text for C, which would end it at a NUL and silently read only the start.
inline const char *whole(const std::string &text, TouchmoveCode code) {
    if (text.find('\0') != std::string::npos) fail({code, 0, "", "the text has a NUL byte in it"});
    return text.c_str();
}

struct Free {
    void operator()(TouchmoveBoard *board) const { touchmove_board_free(board); }
    void operator()(TouchmoveGame *game) const { touchmove_game_free(game); }
};

}  // namespace detail

// A move in 16 bits. `Move{}` is no move, and is false. `==` compares the piece as well as the squares.
struct Move {
    TouchmoveMove bits;

    Square from() const { return touchmove_move_from(bits); }
    // In castling, the rook's square.
    Square to() const { return touchmove_move_to(bits); }
    PieceKind piece() const { return PieceKind(touchmove_move_piece(bits)); }
    PieceKind promotion() const { return PieceKind(touchmove_move_promotion(bits)); }
    bool is_castling() const { return touchmove_move_is_castling(bits); }
    bool is_en_passant() const { return touchmove_move_is_en_passant(bits); }

    explicit operator bool() const { return bits != 0; }
    friend bool operator==(Move left, Move right) { return left.bits == right.bits; }
    friend bool operator!=(Move left, Move right) { return left.bits != right.bits; }
};

// The moves of one stage, in no specified order. It needs no heap, and can be sorted in place.
class MoveList {
public:
    std::size_t size() const { return count_; }
    bool empty() const { return count_ == 0; }
    Move &operator[](std::size_t index) { return moves_[index]; }
    Move operator[](std::size_t index) const { return moves_[index]; }
    Move *begin() { return moves_; }
    Move *end() { return moves_ + count_; }
    const Move *begin() const { return moves_; }
    const Move *end() const { return moves_ + count_; }

private:
    friend class Position;
    MoveList(const TouchmovePosition &position, std::uint32_t stage) {
        // Only the library goes through this pointer, and the two types are laid out alike.
        detail::call(touchmove_position_moves, &position, stage, reinterpret_cast<TouchmoveMoveList *>(this));
    }

    std::size_t count_;
    Move moves_[TOUCHMOVE_MAX_MOVES];
};

static_assert(sizeof(MoveList) == sizeof(TouchmoveMoveList) && sizeof(Move) == 2);

// One position, as a plain value. Search by copy-make: `after_unchecked` leaves this one as it was.
class Position {
public:
    Position() { detail::call(touchmove_position_start, &raw_); }
    explicit Position(const TouchmovePosition &raw) : raw_(raw) {}
    static Position start() { return {}; }
    // `flags` is 0, or any of TOUCHMOVE_CHESS960 and TOUCHMOVE_DROP_VOID_RIGHTS.
    static Position from_fen(const std::string &fen, std::uint32_t flags = 0) {
        return {Given{}, touchmove_position_from_fen, detail::whole(fen, TOUCHMOVE_CODE_INVALID_FEN), flags};
    }

    // These make no call into the library.
    const TouchmovePosition &raw() const { return raw_; }
    Color turn() const { return Color(raw_.turn); }
    bool is_check() const { return raw_.check; }
    std::uint64_t key() const { return raw_.key; }
    Bitboard occupied() const { return raw_.ours | raw_.theirs; }
    Bitboard by_color(Color color) const { return touchmove_position_by_color(&raw_, std::uint8_t(color)); }
    Bitboard by_kind(PieceKind kind) const { return kind < PieceKind::None ? raw_.by_kind[int(kind)] : ~occupied(); }
    Bitboard pieces(Color color, PieceKind kind) const { return by_color(color) & by_kind(kind); }
    PieceKind kind_at(Square square) const { return PieceKind(touchmove_position_kind_at(&raw_, square & 63)); }
    PieceKind captured_by(Move move) const { return PieceKind(touchmove_position_captured_by(&raw_, move.bits)); }
    Bitboard castling_rights() const { return raw_.castling_rights; }
    std::optional<Square> en_passant() const {
        return raw_.en_passant == TOUCHMOVE_NO_SQUARE ? std::nullopt : std::optional(raw_.en_passant);
    }
    int halfmove_clock() const { return raw_.halfmove_clock; }
    int fullmove_number() const { return raw_.fullmove_number; }

    MoveList legal_moves() const { return {raw_, TOUCHMOVE_ALL_MOVES}; }
    MoveList captures_and_promotions() const { return {raw_, TOUCHMOVE_CAPTURES_AND_PROMOTIONS}; }
    MoveList quiet_moves() const { return {raw_, TOUCHMOVE_QUIET_MOVES}; }
    MoveList captures() const { return {raw_, TOUCHMOVE_CAPTURES}; }
    std::size_t count_legal_moves() const { return detail::get<std::size_t>(touchmove_position_count_moves, &raw_); }

    Position after(Move move) const { return {Given{}, touchmove_position_after, &raw_, move.bits}; }
    Position after_unchecked(Move move) const { return {Given{}, touchmove_position_after_unchecked, &raw_, move.bits}; }
    Position after_null() const { return {Given{}, touchmove_position_after_null, &raw_}; }

    bool is_legal(Move move) const { return detail::get<bool>(touchmove_position_is_legal, &raw_, move.bits); }
    bool gives_check(Move move) const { return detail::get<bool>(touchmove_position_gives_check, &raw_, move.bits); }
    Bitboard attackers_among(Square square, Bitboard occupied) const {
        return detail::get<Bitboard>(touchmove_position_attackers, &raw_, square, occupied);
    }
    Bitboard attackers(Square square, Color color) const { return attackers_among(square, occupied()) & by_color(color); }
    TouchmoveThreats threats() const { return detail::get<TouchmoveThreats>(touchmove_position_threats, &raw_); }
    TouchmoveChanges changes(Move move) const {
        return detail::get<TouchmoveChanges>(touchmove_position_changes, &raw_, move.bits);
    }
    Outcome search_outcome() const { return Outcome(detail::get<TouchmoveOutcome>(touchmove_position_outcome, &raw_)); }

    // The legal move that `text` names in UCI notation or in SAN.
    Move parse(const std::string &text) const {
        const char *whole = detail::whole(text, TOUCHMOVE_CODE_INVALID_MOVE);
        return {detail::get<TouchmoveMove>(touchmove_position_parse, &raw_, whole)};
    }
    std::string fen() const { return detail::text(touchmove_position_fen, &raw_); }
    std::string uci(Move move) const { return detail::text(touchmove_position_uci, &raw_, move.bits); }
    std::string san(Move move) const { return detail::text(touchmove_position_san, &raw_, move.bits); }

private:
    // The library writes the position in its final place, so it is never copied on the way.
    struct Given {};
    template <class Function, class... Arguments>
    Position(Given, Function function, Arguments... arguments) { detail::call(function, arguments..., &raw_); }

    TouchmovePosition raw_;
};

// A position with the moves that led to it, so it knows of repetitions. It frees itself.
class Board {
public:
    explicit Board(const Position &start = {})
        : raw_(detail::get<TouchmoveBoard *>(touchmove_board_from_position, &start.raw())) {}
    Board(const Board &other) : raw_(detail::get<TouchmoveBoard *>(touchmove_board_clone, other.raw())) {}
    Board(Board &&) noexcept = default;
    Board &operator=(Board other) noexcept {
        raw_.swap(other.raw_);
        return *this;
    }

    const TouchmoveBoard *raw() const { return raw_.get(); }
    Position position() const { return Position(detail::get<TouchmovePosition>(touchmove_board_position, raw())); }
    // `promotion` is 'q', 'r', 'b' or 'n'.
    Move find_move(Square from, Square to, char promotion = 0) const {
        return {detail::get<TouchmoveMove>(touchmove_find_move, raw(), from, to, promotion)};
    }
    void make(Move move) { detail::call(touchmove_make, raw_.get(), move.bits); }
    void unmake() { detail::call(touchmove_unmake, raw_.get()); }
    // Too slow for a search.
    TouchmoveStatus status() const { return detail::get<TouchmoveStatus>(touchmove_status, raw()); }
    TouchmoveNodes perft(std::uint32_t depth, std::uint32_t threads = 0, std::size_t hash_mb = 0) const {
        return detail::get<TouchmoveNodes>(touchmove_perft, raw(), depth, threads, hash_mb);
    }

private:
    friend class Game;
    explicit Board(TouchmoveBoard *raw) : raw_(raw) {}

    std::unique_ptr<TouchmoveBoard, detail::Free> raw_;
};

// A refereed game, with its turns, offers, claims and clocks. It frees itself, and can be moved.
class Game {
public:
    using Time = std::chrono::duration<std::uint64_t, std::milli>;

    // A time control is as in PGN, such as "180+2". Black's is the same as White's unless given.
    explicit Game(const Board &board = Board(), const std::string &white_control = "",
                  const std::string &black_control = "", std::uint32_t flags = 0)
        : raw_(detail::get<TouchmoveGame *>(touchmove_game_new, board.raw(),
                                            detail::whole(white_control, TOUCHMOVE_CODE_INVALID_ARGUMENT),
                                            detail::whole(black_control, TOUCHMOVE_CODE_INVALID_ARGUMENT), flags)) {}
    static Game from_json(const std::string &text) { return load(touchmove_game_from_json, text); }
    static Game from_pgn(const std::string &text) { return load(touchmove_game_from_pgn, text); }
    std::string to_json() const { return detail::sized<char>(touchmove_game_to_json, raw()).data(); }
    std::string to_pgn() const { return detail::sized<char>(touchmove_game_to_pgn, raw()).data(); }

    const TouchmoveGame *raw() const { return raw_.get(); }
    Board board() const { return Board(detail::get<TouchmoveBoard *>(touchmove_game_board, raw())); }
    TouchmoveGameState state() const { return detail::get<TouchmoveGameState>(touchmove_game_state, raw()); }

    void play(Color color, const std::string &move) {
        act(touchmove_game_play, color, detail::whole(move, TOUCHMOVE_CODE_INVALID_MOVE));
    }
    void go_to(std::size_t ply) { detail::call(touchmove_game_go_to, raw_.get(), ply); }
    void resign(Color color) { act(touchmove_game_resign, color); }
    void abandon(Color color) { act(touchmove_game_abandon, color); }
    void offer_draw(Color color) { act(touchmove_game_offer_draw, color); }
    void accept_draw(Color color) { act(touchmove_game_accept_draw, color); }
    void decline_draw(Color color) { act(touchmove_game_decline_draw, color); }
    void claim(Color color, Claim claim) { act(touchmove_game_claim, color, std::uint8_t(claim)); }
    // With no winner it is a draw.
    void adjudicate(std::optional<Color> winner) { act(touchmove_game_adjudicate, winner.value_or(Color{})); }
    void abort() { detail::call(touchmove_game_abort, raw_.get()); }

    void pass_time(Time time) { detail::call(touchmove_game_pass_time, raw_.get(), time.count()); }
    void add_time(Color color, Time time) { act(touchmove_game_add_time, color, time.count()); }
    // Nothing if the game has no clocks.
    std::optional<Time> time_left(Color color) const { return time(touchmove_game_time_left, std::uint8_t(color)); }
    // Nothing if no clock is running.
    std::optional<Time> next_flag(Time now) const { return time(touchmove_game_next_flag, now.count()); }
    // In milliseconds, one for each move.
    std::vector<std::int64_t> clock_readings() const {
        return detail::sized<std::int64_t>(touchmove_game_clock_readings, raw());
    }

private:
    explicit Game(TouchmoveGame *raw) : raw_(raw) {}

    template <class Function>
    static Game load(Function function, const std::string &text) {
        return Game(detail::get<TouchmoveGame *>(function, detail::whole(text, TOUCHMOVE_CODE_INVALID_GAME)));
    }
    template <class Function, class... Arguments>
    void act(Function function, Color color, Arguments... arguments) {
        detail::call(function, raw_.get(), std::uint8_t(color), arguments...);
    }
    template <class Function, class Argument>
    std::optional<Time> time(Function function, Argument argument) const {
        auto milliseconds = detail::get<std::int64_t>(function, raw(), argument);
        return milliseconds < 0 ? std::nullopt : std::optional(Time(milliseconds));
    }

    std::unique_ptr<TouchmoveGame, detail::Free> raw_;
};

}  // namespace touchmove

#endif  // TOUCHMOVE_HPP
