#pragma once

#include <deque>
#include <set>

#include "analysis/layouts/arrangements.hpp"
#include "analysis/layouts/neighbours.hpp"
#include "analysis/layouts/workload.hpp"

namespace structlings::analysis {

/// One request's accesses to an array, as elements and the bytes within them.
struct ElementRequest {
  engine::Access::Kind kind = engine::Access::load;
  engine::Mask lanes = 0;
  unsigned width = 0;
  bool is_shared = false;
  engine::Address begin = 0;  ///< Of the array; in shared memory, an offset in the block's.
  std::uint64_t count = 0;    ///< Of its elements.
  std::uint64_t row = 0;      ///< Structs in each row, if it is a shared array with rows.
  /// The array is so much shorter than the grid that it would not grow with the input.
  bool is_table = false;
  std::uint64_t sectors = 0;
  std::uint64_t shared_bytes = 0;  ///< All that its block has.
  Neighbours neighbours = 0;
  engine::Row elements{};
  engine::Row offsets{};
};

/// Counts the requests to arrays of one type as they are, and as they would be in other layouts.
class Replay {
 public:
  Replay(std::string type, std::uint64_t element_size, std::vector<Arrangement> arrangements);

  void rename(const std::string& type) { type_ = type; }
  /// A shared array that has the structs in rows, as it is declared with one more in each.
  void add_tile(const std::string& declaration) { padded_tiles_.insert(declaration); }
  std::uint64_t element_size() const { return element_size_; }
  /// How many elements make a lap: see `Effects`.
  std::uint64_t lap() const { return lap_; }

  void add(const ElementRequest& request, Effects& effects);
  void begin_block();
  void switch_seats(unsigned from, unsigned to);
  /// Returns the times of the launch's requests to the type. `compare` must follow.
  Times end_launch();
  /// With the times of the whole launch.
  void compare(const Times& launch, const std::string& kernel);
  /// Adds the changes that are worth making, the best first.
  void advise(std::vector<report::Advice>& advice) const;

 private:
  struct Alternative {
    Arrangement arrangement;
    Workload workload;
    double time = 0;   ///< Of all launches that use the type.
    bool fits = true;  ///< In the shared memory of each block.
  };

  PlacedRequest as_it_is(const ElementRequest& request) const;
  /// Calls `use` with each request that this one would become.
  template <class Use>
  void rearrange(const ElementRequest& request, const Arrangement& arrangement, Use use) const;
  void add_to(Workload& workload, const Arrangement* arrangement, const ElementRequest& request,
              Spacing spacing, Effects& effects);

  std::string type_;
  std::uint64_t element_size_;
  std::uint64_t lap_;
  Workload now_;
  std::deque<Alternative> alternatives_;
  bool can_reorder_ = false;
  std::uint64_t requests_ = 0;  ///< In this launch.
  std::uint64_t longest_shared_ = 0;
  std::set<std::string> padded_tiles_;
  Times last_times_;
  /// The time of the launches that use the type, each under the heading of its limit.
  Times time_now_;
  std::set<std::string> kernels_;
};

}  // namespace structlings::analysis
