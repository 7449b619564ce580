// The search of src/search/tree.rs, over touchmove.hpp: search FEN DEPTH
//
// It prints the nodes that it visited, and the seconds that they took once the caches were warm.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <touchmove.hpp>

using touchmove::Move;
using touchmove::PieceKind;
using touchmove::Position;

namespace {

constexpr int VALUE[] = {100, 300, 320, 500, 900};

int material(const Position &position) {
    int balance = 0;
    for (int kind = 0; kind < 5; kind++) {
        auto count = [&](auto color) { return __builtin_popcountll(position.pieces(color, PieceKind(kind))); };
        balance += VALUE[kind] * (count(position.turn()) - count(!position.turn()));
    }
    return balance;
}

// The same in every library.
unsigned rank(PieceKind victim, Move move) {
    unsigned gain = victim == PieceKind::None ? 0 : 8 * unsigned(victim) + 8 - unsigned(move.piece());
    unsigned promotion = move.promotion() == PieceKind::None ? 0 : unsigned(move.promotion());
    return gain << 16 | promotion << 12 | move.from() << 6 | move.to();
}

struct Search {
    unsigned long long nodes = 0;
    Move killers[16] = {};

    int score(const Position &position, int depth, int alpha, int beta) {
        nodes++;
        const bool quiescing = depth <= 0 && !position.is_check();
        if (quiescing) {
            alpha = std::max(alpha, material(position));
            if (alpha >= beta) return beta;
        }
        bool any = false;
        auto cuts_off = [&](Move move) {
            any = true;
            alpha = std::max(alpha, -score(position.after_unchecked(move), depth - 1, -beta, -alpha));
            return alpha >= beta;
        };
        Move &slot = killers[std::max(depth, 0)];
        for (int stage = 0; stage < 2; stage++) {
            const bool first = stage == 0;
            if (!first && quiescing) return alpha;
            const bool has_killer = !first && slot && !(position.occupied() >> slot.to() & 1) && position.is_legal(slot);
            const Move killer = has_killer ? slot : Move{};
            if (killer && cuts_off(killer)) return beta;

            // One word holds a rank, a move and room for its index, so the scan has no branch, as in Rust.
            std::uint64_t moves[256];
            std::size_t count = 0;
            for (Move move : first ? position.captures_and_promotions() : position.quiet_moves()) {
                const std::uint64_t ranked = rank(first ? position.captured_by(move) : PieceKind::None, move);
                moves[count++] = ranked << 32 | move.bits << 8;
            }
            while (count > 0) {
                std::uint64_t best = 0;
                for (std::size_t index = 0; index < count; index++) best = std::max(best, moves[index] | index);
                const Move move{TouchmoveMove(best >> 8)};
                moves[best & 255] = moves[--count];
                if (move != killer && cuts_off(move)) {
                    if (!first) slot = move;
                    return beta;
                }
            }
        }
        return any ? alpha : position.is_check() ? std::max(alpha, -30000) : 0;
    }
};

}  // namespace

int main(int argc, char **argv) {
    if (argc != 3) return std::fputs("usage: search FEN DEPTH\n", stderr), 2;
    const Position position = Position::from_fen(argv[1]);
    const int depth = std::clamp(std::atoi(argv[2]), 0, 15);
    Search().score(position, depth, -31000, 31000);

    Search search;
    const auto started = std::chrono::steady_clock::now();
    search.score(position, depth, -31000, 31000);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - started;
    std::printf("%llu %.9f\n", search.nodes, time.count());
}
