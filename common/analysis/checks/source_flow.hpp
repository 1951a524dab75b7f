#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "analysis/debug_build.hpp"
#include "ptx/block_order.hpp"

namespace structlings::analysis {

using ptx::Instruction;
using ptx::Op;

inline constexpr std::size_t most_nodes = 400'000;

/// The instruction that gives a register its value. With -G, nearly all have only one.
inline const Instruction* origin_of(const ptx::Function& function, ptx::Operand reg) {
  const auto found = std::find_if(function.code.begin(), function.code.end(),
                                  [&](const Instruction& in) { return in.results[0] == reg; });
  return found != function.code.end() ? &*found : nullptr;
}

inline bool calls_null(const ptx::Function& function, const Instruction& call) {
  const Instruction* origin =
      call.sources[0].kind == ptx::Operand::reg ? origin_of(function, call.sources[0]) : nullptr;
  if (origin == nullptr || origin->op != Op::mov ||
      origin->sources[0].kind != ptx::Operand::constant)
    return false;
  const ptx::Constant& target = function.constants[origin->sources[0].index];
  return target.symbol.empty() && target.value == 0;
}

/// -G keeps variables in the frame, whose generic address each function takes once.
inline ptx::Operand frame_pointer(const ptx::Function& function) {
  for (const Instruction& in : function.code) {
    if (in.op == Op::cvta && in.space == ptx::Space::local) return in.results[0];
  }
  return {};
}

/// A kernel's control flow as its source has it, from the -G build, with each call written out.
/// Where that build is missing or too large, every answer is the one that finds no fault.
class SourceFlow {
 public:
  SourceFlow(DebugBuild& build, std::string_view kernel) {
    if (const ptx::Function* function = build.function(kernel)) add(build, *function, {});
    if (nodes_.size() > most_nodes) nodes_.clear();
    for (std::uint32_t from = 0; from < nodes_.size(); ++from) {
      for (const std::uint32_t to : nodes_[from].next) nodes_[to].previous.push_back(from);
    }
  }

  /// Whether a thread that stores a result without reaching this barrier must have gone round it.
  /// That is not so if it may have stored the result on its way to an early `return`.
  bool is_gone_round(Location barrier) const {
    Nodes ends;
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].next.empty()) ends.push_back(node);
    }
    bool has_sequel = false;
    for (const std::uint32_t wait : barriers_at(barrier)) {
      const std::vector<bool> before = reached({wait}, &Node::previous, {});
      std::vector<bool> sequel = reached({wait}, &Node::next, {});
      // The sequel is the stores that follow the barrier, and every loop round it, in the text.
      const auto last_before = static_cast<std::uint32_t>(
          before.rend() - std::find(before.rbegin(), before.rend(), true));
      for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        sequel[node] = sequel[node] && node >= last_before && nodes_[node].role == Role::store;
        has_sequel = has_sequel || sequel[node];
      }
      const std::vector<bool> leaves_early = reached(ends, &Node::previous, sequel);
      for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        if (nodes_[node].role == Role::store && leaves_early[node] && !before[node]) return false;
      }
    }
    return has_sequel;
  }

  unsigned loops_round(Location barrier) const {
    const Nodes waits = barriers_at(barrier);
    unsigned fewest = 0;
    for (const std::uint32_t wait : waits) {
      const auto is_header = [&](const Node& node) {
        return std::any_of(node.previous.begin(), node.previous.end(),
                           [&](std::uint32_t from) { return from > wait; });
      };
      const unsigned loops = std::count_if(nodes_.begin(), nodes_.begin() + wait + 1, is_header);
      fewest = wait == waits.front() ? loops : std::min(fewest, loops);
    }
    return fewest;
  }

  /// The calls of host functions, which nvcc turns into calls of null.
  std::vector<Location> calls_of_host() const {
    std::vector<Location> calls;
    for (const Node& node : nodes_) {
      if (node.role == Role::call_of_host && node.location.known()) calls.push_back(node.location);
    }
    return calls;
  }

 private:
  enum class Role { other, barrier, store, call_of_host };
  struct Node {
    Role role = Role::other;
    Location location;
    std::vector<std::uint32_t> next;  ///< Empty where the thread ends.
    std::vector<std::uint32_t> previous;
  };
  using Nodes = std::vector<std::uint32_t>;

  /// Returns the nodes from which the function returns.
  Nodes add(DebugBuild& build, const ptx::Function& function, Location caller) {
    const std::vector<Instruction>& code = function.code;
    Nodes order(code.size()), node_of(code.size()), returns;
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
      return code[a].text_position < code[b].text_position;
    });
    std::vector<Nodes> ends(code.size());
    const ptx::Operand frame = frame_pointer(function);
    calling_.push_back(&function);
    for (const std::uint32_t pc : order) {
      const Instruction& in = code[pc];
      const std::uint32_t node = node_of[pc] = nodes_.size();
      const Location location = in.location.known() ? in.location : caller;
      const bool stores = (in.op == Op::store || in.op == Op::atomic) && in.sources[0] != frame &&
                          in.space != ptx::Space::param && in.space != ptx::Space::local;
      nodes_.push_back({stores                 ? Role::store
                        : in.op == Op::barrier ? Role::barrier
                                               : Role::other,
                        location});
      ends[pc] = {node};
      if (in.op == Op::ret) returns.push_back(node);
      if (in.op != Op::call || nodes_.size() > most_nodes) continue;
      const std::string_view name = function.calls[in.target].callee;
      const ptx::Function* callee = name.empty() ? nullptr : build.function(name);
      if (callee != nullptr && std::count(calling_.begin(), calling_.end(), callee) == 0) {
        nodes_[node].next = {node + 1};
        ends[pc] = add(build, *callee, location);
      } else if (callee != nullptr || name.empty()) {
        nodes_[node].role = calls_null(function, in) ? Role::call_of_host : Role::store;
      }
    }
    calling_.pop_back();
    for (std::uint32_t pc = 0; pc < code.size(); ++pc) {
      for (const std::uint32_t next : ptx::successors(function, pc)) {
        for (const std::uint32_t end : ends[pc]) nodes_[end].next.push_back(node_of[next]);
      }
    }
    return returns;
  }

  Nodes barriers_at(Location location) const {
    Nodes found;
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].role == Role::barrier && nodes_[node].location == location)
        found.push_back(node);
    }
    return found;
  }

  std::vector<bool> reached(Nodes from, Nodes Node::*edges, const std::vector<bool>& closed) const {
    std::vector<bool> seen(nodes_.size());
    while (!from.empty()) {
      const std::uint32_t node = from.back();
      from.pop_back();
      if (seen[node] || (!closed.empty() && closed[node])) continue;
      seen[node] = true;
      from.insert(from.end(), (nodes_[node].*edges).begin(), (nodes_[node].*edges).end());
    }
    return seen;
  }

  std::vector<Node> nodes_;  ///< In the order of the text.
  std::vector<const ptx::Function*> calling_;
};

}  // namespace structlings::analysis
