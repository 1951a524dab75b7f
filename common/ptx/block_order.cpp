#include "ptx/block_order.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "ptx/error.hpp"

namespace structlings::ptx {
namespace {

using Blocks = std::vector<std::uint32_t>;
constexpr int deepest_loop = 200;

bool falls_through(const Instruction& instruction) {
  return !instruction.jumps() || instruction.is_guarded();
}

struct Block {
  std::uint32_t begin = 0;  ///< A latch that we added has no instructions.
  std::uint32_t end = 0;
  Blocks next;  ///< In the order of `successors`, so the fall-through is last.
};

class Orderer {
 public:
  explicit Orderer(Function& function) : function_(function) {
    const std::vector<bool> starts = block_starts(function);
    Blocks block_at(function.code.size());
    for (std::uint32_t i = 0; i < function.code.size(); ++i) {
      if (starts[i]) blocks_.push_back({.begin = i});
      blocks_.back().end = i + 1;
      block_at[i] = blocks_.size() - 1;
    }
    for (Block& block : blocks_) {
      for (const std::uint32_t position : successors(function, block.end - 1)) {
        block.next.push_back(block_at[position]);
      }
    }
  }

  void run() {
    place({0}, std::vector<bool>(blocks_.size(), true), 0);
    emit();
  }

 private:
  /// Tarjan's strongly connected components of the `allowed` blocks, last in order first. Each
  /// ends with the block by which it was entered.
  std::vector<Blocks> components(const Blocks& roots, std::vector<bool> allowed) const {
    std::vector<Blocks> found;
    Blocks number(blocks_.size()), lowest(blocks_.size()), stack;
    std::vector<std::pair<std::uint32_t, std::size_t>> path;  // block, next edge
    std::uint32_t visited = 0;
    const auto enter = [&](std::uint32_t block) {
      number[block] = lowest[block] = ++visited;
      stack.push_back(block);
      path.emplace_back(block, 0);
    };
    for (const std::uint32_t root : roots) {
      if (allowed[root]) enter(root);
      while (!path.empty()) {
        const auto [block, edge] = path.back();
        if (edge < blocks_[block].next.size()) {
          const std::uint32_t next = blocks_[block].next[edge];
          if (allowed[next] && number[next] == 0) {
            enter(next);
            continue;
          }
          if (allowed[next]) lowest[block] = std::min(lowest[block], lowest[next]);
          ++path.back().second;
          continue;
        }
        path.pop_back();
        if (lowest[block] != number[block]) continue;
        Blocks& component = found.emplace_back();
        while (component.empty() || component.back() != block) {
          component.push_back(stack.back());
          allowed[stack.back()] = false;
          stack.pop_back();
        }
      }
    }
    return found;
  }

  void place(const Blocks& roots, std::vector<bool> allowed, int depth) {
    if (depth > deepest_loop) throw Error("PTX whose loops nest too deeply");
    const std::vector<Blocks> found = components(roots, std::move(allowed));
    for (auto component = found.rbegin(); component != found.rend(); ++component) {
      const std::uint32_t header = component->back();
      order_.push_back(header);
      if (component->size() == 1) continue;
      std::vector<bool> body(blocks_.size());
      for (const std::uint32_t block : *component) body[block] = block != header;
      const std::size_t loop_begin = order_.size() - 1;
      place(Blocks(blocks_[header].next), std::move(body), depth + 1);
      close_loop(loop_begin);
    }
  }

  /// Sends every jump back to the header through a latch at the loop's end, so that lanes which
  /// `continue` early wait there for the rest.
  void close_loop(std::size_t loop_begin) {
    const std::uint32_t header = order_[loop_begin];
    const std::uint32_t latch = blocks_.size();
    bool needed = false;
    for (std::size_t i = loop_begin; i + 1 < order_.size(); ++i) {
      const Blocks& next = blocks_[order_[i]].next;
      needed = needed || std::count(next.begin(), next.end(), header) != 0;
    }
    if (!needed) return;
    for (std::size_t i = loop_begin; i < order_.size(); ++i) {
      Blocks& next = blocks_[order_[i]].next;
      std::replace(next.begin(), next.end(), header, latch);
    }
    blocks_.push_back({.next = {header}});
    order_.push_back(latch);
  }

  void emit() {
    std::vector<Instruction> code;
    Blocks position(blocks_.size());
    for (std::size_t i = 0; i < order_.size(); ++i) {
      const Block& block = blocks_[order_[i]];
      position[order_[i]] = code.size();
      code.insert(code.end(), function_.code.begin() + block.begin,
                  function_.code.begin() + block.end);
      Instruction& last = code.back();
      const bool is_latch = block.begin == block.end;
      if (!is_latch && last.op == Op::branch) last.target = block.next[0];
      if (!is_latch && last.op == Op::indexed_branch) {
        Blocks& table = function_.branch_tables[last.target];
        std::copy_n(block.next.begin(), table.size(), table.begin());
      }
      if (!is_latch && !falls_through(last)) continue;
      if (i + 1 < order_.size() && order_[i + 1] == block.next.back()) continue;
      code.push_back({.op = Op::branch,
                      .target = block.next.back(),
                      .text_position = last.text_position,
                      .location = last.location});
    }
    for (Instruction& instruction : code) {
      if (instruction.op == Op::branch) instruction.target = position[instruction.target];
      if (instruction.op != Op::indexed_branch) continue;
      for (auto& target : function_.branch_tables[instruction.target]) target = position[target];
    }
    function_.code = std::move(code);
  }

  Function& function_;
  std::vector<Block> blocks_;
  Blocks order_;
};

}  // namespace

std::vector<std::uint32_t> successors(const Function& function, std::uint32_t position) {
  const Instruction& instruction = function.code[position];
  Blocks next;
  if (instruction.op == Op::branch) next.push_back(instruction.target);
  if (instruction.op == Op::indexed_branch) next = function.branch_tables[instruction.target];
  if (falls_through(instruction)) next.push_back(position + 1);
  return next;
}

std::vector<bool> block_starts(const Function& function) {
  std::vector<bool> starts(function.code.size() + 1);
  starts[0] = true;
  for (std::uint32_t i = 0; i < function.code.size(); ++i) {
    if (!function.code[i].jumps()) continue;
    starts[i + 1] = true;
    for (const std::uint32_t next : successors(function, i)) starts[next] = true;
  }
  return starts;
}

void order_blocks(Function& function) {
  Orderer(function).run();
  std::optional<std::uint32_t> barrier;
  for (std::uint32_t pc = 0; pc < function.code.size(); ++pc) {
    Instruction& instruction = function.code[pc];
    if (instruction.op == Op::barrier) barrier = pc;
    instruction.laps_barrier =
        instruction.op == Op::branch && barrier && instruction.target <= *barrier;
  }
}

}  // namespace structlings::ptx
