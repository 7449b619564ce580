#include <touchmove.hpp>

int main() { return touchmove::Position::start().legal_moves().size() == 20 ? 0 : 1; }
