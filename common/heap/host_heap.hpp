#pragma once

#include <cstdint>
#include <optional>

namespace structlings::runtime {

struct HeapBlock {
  std::uint64_t base = 0;
  std::uint64_t size = 0;  ///< As it was asked for.
};

/// The block from malloc, calloc, realloc or new that holds the address.
std::optional<HeapBlock> heap_block_at(std::uint64_t address);

}  // namespace structlings::runtime
