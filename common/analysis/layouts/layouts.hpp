#pragma once

#include <deque>

#include "analysis/layouts/advisor.hpp"
#include "analysis/layouts/objects.hpp"
#include "report/sketch.hpp"

namespace structlings::analysis {

/// Follows every request to the struct and the members that it touches, for `layout`.
class Layouts final : public engine::Observer, public Tally::Listener {
 public:
  Layouts(Names& names, DebugBuilds& builds)
      : names_(names), objects_(names.classes()), advisor_(names, builds) {}

  void on_launch(const engine::Launch& launch) override;
  void on_launch_end(const engine::Launch& launch) override;
  void on_exit(bool) override;
  void on_block(const engine::Launch&, std::uint64_t) override;
  void on_switch(unsigned from, unsigned to) override;
  void on_request(const engine::Access& access, const Tally::Cost& cost) override;

  void add_to(report::Sketch& sketch);

 private:
  struct Record {
    const debuginfo::Type* type = nullptr;
    report::TypeLayout layout;
    /// For each field, the struct that it is an array of, or null.
    std::vector<const debuginfo::Type*> inner;
  };

  /// What an instruction's last request lay in. Its next one mostly lies there too.
  struct Route {
    const engine::Region* region = nullptr;
    engine::Address from = 0;  ///< It holds for first lanes from here,
    std::uint64_t bytes = 0;   ///< and for this many bytes.
    const TypedMemory::Lead* lead = nullptr;
    bool has_objects = false;  ///< Its requests go to `objects_` instead.
    Record* record = nullptr;
    engine::Address record_begin = 0;
    const debuginfo::Type* element = nullptr;  ///< Of the array of structs or rows, if any.
    Replay* replay = nullptr;                  ///< All global memory has one.
    engine::Address array_begin = 0;
    std::uint64_t count = 0;
    std::uint64_t row = 0;        ///< As in `ElementRequest`.
    std::uint64_t lap_bytes = 0;  ///< 0 unless requests repeat along it.
    std::uint64_t array_bytes = 0;
    // The last request, moved back by whole laps.
    std::uint64_t pattern = 0;
    engine::Address origin = 0;
    std::uint64_t sort = 0;
    Effects::Effect effect;
  };

  Route& route_for(const engine::Access& access, engine::Access::Part part);
  void find_route(Route& route, const engine::Region& region, engine::Address address);
  const TypedMemory::Lead* lead_at(const engine::Region& region, engine::Address address);
  bool is_array(const Route& route, const ElementRequest& request);
  void replay_array(Route& route, Replay& replay, engine::Address begin, std::uint64_t count);
  void discover(const debuginfo::Type& type);
  Record* record_of(const debuginfo::Type& type);
  void charge(Record& record, std::uint64_t offset, std::uint64_t width, std::uint64_t times,
              engine::Access::Kind kind);
  void charge_objects();
  bool is_table(const engine::Access& access, const Route& route) const;
  void limit_effects();
  void add_parts(const engine::Access& access, const Tally::Cost& cost);
  void find_effect(const engine::Access& access, const Tally::Cost& cost, Route& route,
                   std::uint64_t laps);
  /// Of a request, as if it lay that many laps earlier in its array.
  Effects::Effect effect_of(const engine::Access& access, engine::Access::Part part,
                            const Tally::Cost& cost, const Route& route, std::uint64_t laps);

  Names& names_;
  Objects objects_;
  std::string kernel_;
  std::deque<Record> records_;
  std::unordered_map<const debuginfo::Type*, Record*> known_;
  Advisor advisor_;
  const engine::Launch* running_ = nullptr;
  std::set<std::pair<engine::Address, const debuginfo::Type*>> indexed_;  ///< See `is_array`.
  Effects effects_;
  engine::PatternMemo<Effects::Effect, 5> known_effects_;
  std::array<Route, 64> routes_;  ///< By a hash of the instruction.
  std::uint64_t routes_reading_ = 0;
  std::map<std::string, debuginfo::File> kernel_files_;
};

}  // namespace structlings::analysis
