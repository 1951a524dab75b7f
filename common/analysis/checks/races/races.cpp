// shared-race and global-race. Running warps and blocks one after another would hide races, so none
// is found by its effect: two accesses race when `ThreadOrder` puts neither before the other.

#include <fmt/core.h>

#include <cstring>
#include <map>
#include <unordered_map>

#include "analysis/checks/checks.hpp"
#include "analysis/checks/races/backlog.hpp"
#include "analysis/checks/races/global_histories.hpp"
#include "analysis/sketches/handovers.hpp"
#include "analysis/sketches/sketcher.hpp"
#include "analysis/wording.hpp"

namespace structlings::analysis {
namespace {

using namespace engine;

constexpr std::uint64_t bytes_between_asking = std::uint64_t{8} << 20;

/// What a lane stores in the word that lies `offset` bytes into its access.
std::uint32_t stored_word(const Step& step, unsigned lane, unsigned offset) {
  const unsigned size = ptx::size_of(step.instruction.type);
  std::uint32_t value = 0;
  for (unsigned done = 0; done < std::min(4U, step.instruction.width()); done += size) {
    const std::uint64_t element =
        step.frame.read(step.instruction.sources[1 + (offset + done) / size])[lane];
    value |= (element >> (offset % size * 8) & low_bits(8 * std::min(size, 4U))) << (8 * done);
  }
  return value;
}

/// A bit for each byte of that word to which the store gives another value than the last one did.
unsigned changed_bytes(const Access& access, const Region& region, unsigned lane, unsigned offset) {
  const Address address = access.addresses[lane];
  std::uint32_t before = 0;
  std::memcpy(&before, region.at(address + offset), std::min(4U, access.width));
  // Memory changes only after the whole request.
  for (Mask rest = access.step.lanes & low_bits(lane); rest != 0;) {
    const unsigned other = std::bit_width(rest) - 1;
    rest = access.addresses[other] == address ? 0 : rest & ~lane_bit(other);
    if (access.addresses[other] == address) before = stored_word(access.step, other, offset);
  }
  const std::uint32_t difference = before ^ stored_word(access.step, lane, offset);
  unsigned changed = 0;
  for (unsigned byte = 0; byte < 4; ++byte)
    changed |= unsigned{(difference >> (8 * byte) & 0xFF) != 0} << byte;
  return changed << address % 4;
}

class Races final : public Observer {
 public:
  Races(Findings& findings, Sketcher& sketcher, HasRoom has_room)
      : findings_(findings), sketcher_(sketcher), has_room_(std::move(has_room)) {}

  void on_launch(const Launch& launch) override {
    bool has_volatile_data = false;
    has_flags_ = has_met_in_part_ = false;
    for (const Routine* routine : launch.kernel->routines) {
      const FunctionSites& code = code_of(routine->function).sites;
      has_flags_ = has_flags_ || code.has_flags;
      has_volatile_data = has_volatile_data || code.has_volatile_data;
    }
    order_ = ThreadOrder(has_flags_ && has_volatile_data);
    shared_.assign((launch.shared_bytes() + 3) / 4, {});
    global_.emplace();
    asked_at_ = 0;
    shared_backlogs_.assign(launch.kernel->shared.size(), {});
  }
  Needs needs(const Launch&) const override {
    return Needs::accesses({Space::global, Space::shared});
  }
  void on_launch_end(const Launch&) override { forget_global(); }
  void on_block(const Launch& launch, std::uint64_t) override {
    order_.begin_block(volume(launch.block));
    for (Backlog& backlog : shared_backlogs_) backlog.begin_again();
    if (has_flags_) locks_.assign(volume(launch.block), 0);
  }
  void on_barrier(std::span<const Warp>) override {
    order_.barrier();
    for (Backlog& backlog : shared_backlogs_) backlog.begin_again();
  }
  void on_warp_sync(const Warp& warp, Mask lanes) override {
    order_.warp_sync(warp.index, lanes, warp.live);
    has_met_in_part_ = has_met_in_part_ || (warp.live & ~lanes) != 0;
  }
  void on_exchange(const Step& step, Mask) override {
    order_.exchange(step.warp.index, step.lanes);
  }
  void on_fence(const Step& step) override {
    if (has_flags_) order_.fence(step.warp.index, step.lanes, !step.instruction.block_scope);
  }

  void on_access(const Access& access) override {
    const bool shared = access.space == Space::shared;
    if ((!shared && !global_) || access.by_library()) return;
    const ptx::Function& function = access.step.frame.routine->function;
    Code& code = code_of(function);
    const std::size_t pc = function.index_of(access.step.instruction);
    const unsigned site = site_of(code, pc, access.step);
    for (const Access::Part& part : access.parts) {
      if (part.region->space != Space::shared && part.region->space != Space::global) continue;
      if (!has_flags_ && put_off(access, *part.region, site, code.sites.bytes[pc])) continue;
      if (has_flags_ && sites_[site].strength != Site::plain) {
        for (const unsigned lane : Lanes{part.lanes})
          signal(access, {part.region, lane_bit(lane)}, site, code.sites.bytes[pc]);
      } else {
        const Mask unlocking =
            has_flags_ && access.kind == Access::store ? lanes_that_unlock(access, part.lanes) : 0;
        check(access, {part.region, part.lanes & ~unlocking}, site, code.sites.bytes[pc]);
        for (const unsigned lane : Lanes{unlocking})
          signal(access, {part.region, lane_bit(lane)}, site + 1, code.sites.bytes[pc]);
      }
    }
    if (!shared && global_bytes() > asked_at_ + bytes_between_asking) ask_for_room(access.step);
  }

 private:
  struct Code {
    FunctionSites sites;
    std::vector<std::uint32_t> numbers;  ///< Each instruction's latest among `sites_`, or 0.
  };

  Code& code_of(const ptx::Function& function) {
    if (&function != last_function_) {
      auto found = code_.find(&function);
      if (found == code_.end()) {
        found = code_
                    .emplace(&function, Code{FunctionSites(function),
                                             std::vector<std::uint32_t>(function.code.size())})
                    .first;
      }
      last_function_ = &function;
      last_code_ = &found->second;
    }
    return *last_code_;
  }

  /// A header's instruction is charged to its caller's line, so it can be several sites. Each is
  /// followed by its twin that gives back a lock.
  unsigned site_of(Code& code, std::size_t pc, const Step& step) {
    const Location location = step.location();
    std::uint32_t& number = code.numbers[pc];
    if (number != 0 && sites_[number].location == location) return number;
    const auto [known, is_new] = numbers_.try_emplace({&step.instruction, location}, sites_.size());
    if (is_new && sites_.size() + 2 <= Touch::most_sites) {
      Site site = code.sites.sites[pc];
      site.location = location;
      sites_.push_back(site);
      site.strength = Site::signal;
      sites_.push_back(site);
    }
    return number = known->second < sites_.size() ? known->second : 0;
  }

  /// By custom, a lock may be given back with a fence and a plain store.
  Mask lanes_that_unlock(const Access& access, Mask lanes) const {
    Mask found = 0;
    for (const unsigned lane : Lanes{lanes}) {
      const unsigned thread = access.step.warp.thread(lane);
      if (locks_[thread] == access.addresses[lane] && order_.has_fenced(thread))
        found |= lane_bit(lane);
    }
    return found;
  }

  /// One lane's access that other threads may be waiting for, or that waits for them.
  void signal(const Access& access, Access::Part part, unsigned number, unsigned bytes) {
    const Site site = sites_[number];
    const unsigned lane = first_lane(part.lanes), thread = access.step.warp.thread(lane);
    const Address address = access.addresses[lane], end = address + access.width;
    const bool wide = site.wide && access.space == Space::global;
    for (Address word = address / 4 * 4; site.observes && word < end; word += 4)
      order_.observe(thread, word, wide);
    check(access, part, number, bytes);
    if (site.releases) order_.fence(access.step.warp.index, part.lanes, site.wide);
    for (Address word = address / 4 * 4; site.writes() && word < end; word += 4)
      order_.publish(thread, word, wide);
    if (site.observes && access.step.instruction.swaps()) locks_[thread] = address;
  }

  /// All `extern __shared__` arrays are the same memory, and share the first one's.
  Backlog& backlog_of(const Region& region, const Kernel& kernel) {
    if (region.space == Space::global) {
      if (std::exchange(last_region_, &region) != &region)
        last_backlog_ = &global_backlogs_[&region];
      return *last_backlog_;
    }
    std::size_t index = 0;
    while (region.dynamic ? !kernel.shared[index].dynamic
                          : kernel.shared[index].base != region.base)
      ++index;
    return shared_backlogs_[index];
  }

  /// Whether the request could wait in its array's backlog. If not, that backlog is now entered.
  bool put_off(const Access& access, const Region& region, unsigned site, unsigned bytes) {
    Backlog& backlog = backlog_of(region, *access.step.warp.launch->kernel);
    if (backlog.is_closed()) return false;
    const bool shared = region.space == Space::shared;
    const std::uint64_t before = backlog.bytes();
    if (sites_[site].strength != Site::plain || access.parts.size() != 1) backlog.close();
    const bool is_kept = backlog.keep(
        {access.pattern.get(), access.origin + (shared ? region.offset - region.base : 0),
         order_.now(0).time, order_.block_start(), site, static_cast<std::uint16_t>(bytes),
         static_cast<std::uint16_t>(access.step.warp.index)},
        access.pattern, access.kind == Access::store);
    if (!is_kept || backlog.is_overfull()) {
      for (const auto& piece : backlog.pieces()) {
        for (const Backlog::Request& request : piece) enter(request, shared);
      }
      backlog.drop_requests();
    }
    if (!shared) backlog_bytes_ += backlog.bytes() - before;
    return is_kept;
  }

  void enter(const Backlog::Request& request, bool shared) {
    const RaceRules rules{order_, sites_, has_flags_, has_met_in_part_};
    const Pattern& pattern = *request.pattern;
    for (unsigned offset = 0; offset < pattern.width; offset += 4) {
      const unsigned bytes = request.bytes >> offset & 0xF;
      for (const unsigned lane : Lanes{bytes != 0 ? pattern.lanes : 0}) {
        const Address place = request.origin + pattern.offsets[lane] + offset;
        const Touch touch{request.time, request.warp * warp_size + lane, bytes << place % 4,
                          request.site};
        if (History* history = history_for(rules, shared, place, touch, request.block_start))
          rules.add(*history, touch, 0);
      }
    }
  }

  void check(const Access& access, Access::Part part, unsigned site, unsigned bytes) {
    const Region& region = *part.region;
    const RaceRules rules{order_, sites_, has_flags_};

    const bool shared = region.space == Space::shared;
    const Address shift = shared ? region.offset - region.base : 0;
    for (unsigned offset = 0; offset < access.width; offset += 4) {
      if ((bytes >> offset & 0xF) == 0) continue;
      for (const unsigned lane : Lanes{part.lanes}) {
        const Address place = access.addresses[lane] + offset + shift;
        const Moment now = order_.now(access.step.warp.thread(lane));
        const Touch touch{now.time, now.thread, (bytes >> offset & 0xF) << place % 4, site};
        History* history = history_for(rules, shared, place, touch, order_.block_start());
        if (history == nullptr) continue;
        const unsigned changed = access.kind == Access::store && history->count != 0
                                     ? changed_bytes(access, region, lane, offset)
                                     : 0;
        if (const std::optional<Touch> rival = rules.add(*history, touch, changed)) {
          report(access, region, access.addresses[lane] + offset, touch, *rival);
        }
      }
    }
  }

  /// Null if the access would add nothing to it.
  [[gnu::always_inline]] History* history_for(const RaceRules& rules, bool shared, Address place,
                                              Touch touch, Clock::Time block_start) {
    History* history =
        shared ? &shared_[place / 4] : history_unless_lone(rules, place, touch, block_start);
    if (history == nullptr) return nullptr;
    const Site& site = sites_[touch.site];
    const Clock::Time interval = order_.interval();
    if (history->settled >= interval && !site.writes() && site.strength == Site::plain)
      return nullptr;
    // No later block has this memory, so all that lies before a barrier is over.
    if (shared && history->count != 0 && history->touches[history->count - 1].time < interval)
      history->count = 0;
    return history;
  }

  /// Null if a single access still says all that there is to know of the word.
  [[gnu::always_inline]] History* history_unless_lone(const RaceRules& rules, Address address,
                                                      Touch touch, Clock::Time block_start) {
    GlobalHistories::Word& word = global_->word(address);
    const bool is_own =
        GlobalHistories::is_lone(word) && word.thread == touch.thread && word.time >= block_start;
    if (word.time == 0 || (is_own && rules.stands_for(touch, word))) {
      word = touch;
      return nullptr;
    }
    if (is_own && word.time == touch.time && rules.stands_for(word, touch)) return nullptr;
    return &global_->history_of(word);
  }

  std::uint64_t global_bytes() const { return global_->bytes() + backlog_bytes_; }

  void forget_global() {
    global_.reset();
    global_backlogs_ = decltype(global_backlogs_)();
    backlog_bytes_ = 0;
    last_region_ = nullptr;
  }

  void ask_for_room(const Step& step) {
    asked_at_ = global_bytes();
    // Its table doubles at a stroke, and takes up to half.
    if (has_room_(asked_at_ / 2 + 2 * bytes_between_asking)) return;
    forget_global();
    findings_
        .warning(Kind::unchecked, step.warp.launch->location,
                 "the rest of this launch was not checked for races in global memory")
        .notes = {"The check would have passed the limit on memory. Try a smaller input."};
  }

  void report(const Access& access, const Region& region, Address address, Touch blamed,
              Touch other) {
    const bool shared = region.space == Space::shared;
    const auto blame = [&](Touch touch) {
      const Access::Kind kind = sites_[touch.site].kind;
      return kind == Access::store ? 2 : int{kind == (shared ? Access::atomic : Access::load)};
    };
    if (blame(other) > blame(blamed)) std::swap(blamed, other);
    const Site &first = sites_[blamed.site], &second = sites_[other.site];
    const Kind kind = shared ? Kind::shared_race : Kind::global_race;
    const Clue clue =
        region.dynamic && second.kind == Access::store ? Clue::extern_stores : Clue::none;
    if (findings_.repeats(kind, first.location, clue)) return;

    const Launch& launch = *access.step.warp.launch;
    const std::uint64_t block = order_.block_of(blamed.moment()),
                        other_block = order_.block_of(other.moment());
    const char* noun = shared || first.kind == Access::store ? "store"
                       : first.kind == Access::load          ? "load"
                                                             : "atomic";
    report::Finding fault =
        in_kernel(kind, access.step, fmt::format("this {} races with another thread", noun));
    fault.location = first.location;
    fault.thread = thread_in_block(launch, blamed.thread, block);
    const std::string rival = shared ? thread_name(launch, other.thread)
                                     : thread_in_block(launch, other.thread, other_block);
    const unsigned common = blamed.bytes & other.bytes;
    const Address byte = address / 4 * 4 + std::countr_zero(common);
    const Name name = findings_.names().for_finding().name_at(region, byte, std::popcount(common));
    fault.member = name.member;
    fault.notes = {
        fmt::format("It {} {}.", past_tense(first.kind), describe(name, region, byte)),
        fmt::format("{} {} the same place{}, and {}.", capitalised(rival), past_tense(second.kind),
                    at_line(second.location), why_unordered(first, second, block == other_block)),
        "A GPU may do them in either order, so the result can be right by luck."};
    findings_.fault(std::move(fault), clue);
    report::Handover race =
        handover_of(name, region, byte, touch_of(launch, blamed.thread, first.kind, first.location),
                    touch_of(launch, other.thread, second.kind, second.location));
    race.across_blocks = block != other_block;
    if (race.across_blocks) {
      race.first.thread = thread_in_block(launch, blamed.thread, block);
      race.second.thread = rival;
    }
    sketcher_.note_race(std::move(race));
  }

  static const char* why_unordered(const Site& first, const Site& second, bool same_block) {
    if (same_block) return "no barrier stands between the two";
    if (first.strength != Site::plain && second.strength != Site::plain &&
        !(first.wide && second.wide)) {
      return "an atomic whose scope is its block does not count in another block";
    }
    return "nothing orders the two: a barrier holds only its own block, and an atomic orders other "
           "memory only after a fence";
  }

  Findings& findings_;
  Sketcher& sketcher_;
  HasRoom has_room_;
  std::map<const ptx::Function*, Code> code_;
  const ptx::Function* last_function_ = nullptr;
  Code* last_code_ = nullptr;
  /// The first two stand for all that are too many to number.
  std::vector<Site> sites_{{.strength = Site::signal}, {.strength = Site::signal}};
  std::map<std::pair<const ptx::Instruction*, Location>, std::uint32_t> numbers_;

  ThreadOrder order_;
  bool has_flags_ = false;
  std::vector<Address> locks_;  ///< What each thread last swapped.
  std::vector<History> shared_;
  std::optional<GlobalHistories> global_;
  std::vector<Backlog> shared_backlogs_;
  std::unordered_map<const Region*, Backlog> global_backlogs_;
  const Region* last_region_ = nullptr;
  Backlog* last_backlog_ = nullptr;
  std::uint64_t backlog_bytes_ = 0;
  bool has_met_in_part_ = false;  ///< Some lanes of a warp have synchronised without the others.
  std::uint64_t asked_at_ = 0;
};

}  // namespace

ObserverPointer check_races(Findings& findings, Sketcher& sketcher, HasRoom has_room) {
  return std::make_unique<Races>(findings, sketcher, std::move(has_room));
}

}  // namespace structlings::analysis
