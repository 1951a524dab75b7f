// What `layout` shows, and its advice against programs that were really rewritten.

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <set>

#include "program.hpp"

namespace {

using namespace structlings;
using namespace structlings::runner;
using report::Advice;

Simulation run_with_layouts(TestProgram& program, std::vector<std::string> arguments) {
  Simulation run = program.run({.arguments = std::move(arguments)}, {.layouts = true});
  INFO(run.ending.output);
  REQUIRE(run.report.faults.empty());
  REQUIRE(run.ending.succeeded());
  return run;
}

Simulation scenario(const std::string& name) {
  static TestProgram program(HERE "/layouts.cu");
  return run_with_layouts(program, {name});
}

double total(const Simulation& run, Advice::Count count) {
  report::Counts counts;
  for (const report::Launch& launch : run.report.launches) counts += launch.counts;
  return static_cast<double>(count == Advice::sectors     ? counts.global_sectors()
                             : count == Advice::footprint ? counts.footprint_sectors
                                                          : counts.shared_wavefronts());
}

void check_advice(const Simulation& before, const Simulation& after, Advice::Change change) {
  const std::vector<Advice>& all = before.sketch.advice;
  const auto advice = std::find_if(all.begin(), all.end(),
                                   [&](const Advice& each) { return each.change == change; });
  REQUIRE(advice != all.end());
  const double untouched = total(before, advice->count) - static_cast<double>(advice->now);
  const double real = total(after, advice->count) - untouched;
  INFO(advice->now << " would be " << advice->then << ", and is " << real);
  CHECK(std::abs(static_cast<double>(advice->then) - real) <= real / 10);
}

const report::TypeLayout& type_named(const Simulation& run, std::string_view name) {
  const std::vector<report::TypeLayout>& types = run.sketch.types;
  const auto found = std::find_if(types.begin(), types.end(),
                                  [&](const auto& type) { return type.shape.name == name; });
  REQUIRE(found != types.end());
  return *found;
}

}  // namespace

TEST_CASE("advice is within a tenth of the rewritten program") {
  for (const auto& [name, change] : std::vector<std::pair<std::string, Advice::Change>>{
           {"one_member", Advice::separate_arrays},
           {"neighbours", Advice::separate_arrays},
           {"nested", Advice::separate_arrays},
           {"vector_load", Advice::separate_arrays},
           {"behind_a_pointer", Advice::separate_arrays},
           {"array_member", Advice::separate_arrays},
           {"copied", Advice::align},
           {"by_name", Advice::align},
           {"holes", Advice::reorder},
           {"small_holes", Advice::reorder},
           {"tile", Advice::pad},
           {"tile_of_pairs", Advice::pad},
           {"tile_of_structs", Advice::pad},
           {"tile_in_a_struct", Advice::pad},
           {"slots", Advice::pad},
           {"doubles", Advice::pad}}) {
    INFO(name);
    check_advice(scenario(name), scenario(name + "_rewritten"), change);
  }
}

TEST_CASE("advice is within a tenth of the lessons' fixes", "[lessons]") {
  const course::Catalogue catalogue(TestProgram::paths().course);
  for (const auto& [name, change] : {std::pair{"five-floats", Advice::separate_arrays},
                                     {"bank-conflicts", Advice::pad},
                                     {"22", Advice::reorder}}) {
    INFO(name);
    const course::Lesson& lesson = catalogue.find(name);
    const auto demo = [&](const std::string& file) {
      TestProgram program(file, {.include_folders = {lesson.folder, lesson.root + "/common"}},
                          {lesson.folder + "/main.cpp"});
      return run_with_layouts(program, {});
    };
    check_advice(demo(lesson.broken()), demo(lesson.solution()), change);
  }
}

TEST_CASE("there is no advice where nothing is gained") {
  for (const char* name : {"odd_stride",
                           "whole_vectors",
                           "random_gather",
                           "gather_from_few",
                           "short_gather",
                           "gather_by_few_lanes",
                           "one_for_all",
                           "much_arithmetic",
                           "one_sum",
                           "one_sum_in_idle_grid",
                           "other_traffic",
                           "both_of_two",
                           "library_type",
                           "permutation",
                           "short_steps",
                           "steps_that_wrap",
                           "gather_in_a_large_grid",
                           "flexible_member",
                           "no_room_to_pad",
                           "no_room_to_pad_structs",
                           "tile_of_structs_rewritten",
                           "array_member_rewritten",
                           "tile_rewritten",
                           "one_member_rewritten"}) {
    INFO(name);
    CHECK(scenario(name).sketch.advice.empty());
  }
}

TEST_CASE("there is advice in the cases that come close to those") {
  for (const char* name : {"own_sums", "sums_in_one_sector", "chunks"}) {
    INFO(name);
    CHECK(scenario(name).sketch.advice.at(0).is_clear());
  }
}

TEST_CASE("alignas is offered only where nvcc would merge the accesses") {
  const Simulation run = scenario("by_index");
  REQUIRE(total(scenario("by_index_rewritten"), Advice::sectors) == total(run, Advice::sectors));
  REQUIRE(run.sketch.advice.size() == 1);
  CHECK(run.sketch.advice[0].change == Advice::separate_arrays);
}

TEST_CASE("the best change comes first, unless alignas gains nearly as much") {
  const std::vector<Advice> copied = scenario("copied").sketch.advice;
  REQUIRE(copied.size() == 2);
  CHECK(copied[0].change == Advice::align);
  CHECK(copied[0].speedup < copied[1].speedup);
  CHECK(copied[0].limited_by == Advice::partial_stores);
  const std::vector<Advice> named = scenario("by_name").sketch.advice;
  REQUIRE(named.size() == 2);
  CHECK(named[0].speedup > named[1].speedup);
  CHECK(named[1].change == Advice::align);
}

TEST_CASE("an array that a warp reads in order is not interleaved") {
  for (const Advice& advice : scenario("warp_for_each").sketch.advice)
    CHECK(advice.declaration.find("k * count") == std::string::npos);
  CHECK(scenario("array_member").sketch.advice.at(0).declaration ==
        "struct RowArrays {\n  int* samples;  // samples[k * count + i] is samples[k] of struct "
        "i\n};\n");
}

TEST_CASE("an estimate depends on neither the input's size nor the kernels of other types") {
  const auto speedup = [](const char* name) { return scenario(name).sketch.advice.at(0).speedup; };
  CHECK(std::abs(speedup("idle_warps") / speedup("one_member") - 1) < 0.05);
  CHECK(std::abs(speedup("short_loop") / speedup("long_loop") - 1) < 0.05);
  CHECK(std::abs(speedup("neighbours_that_wrap") / speedup("more_neighbours_that_wrap") - 1) <
        0.05);
  CHECK(speedup("two_kernels") == speedup("one_member"));
}

TEST_CASE("an allocation with room to spare is an array only if it is indexed as one") {
  const Simulation run = scenario("room_to_spare");
  CHECK(type_named(run, "Cell").kernels.at(0).stored[1] == 2048 * 4);
  CHECK(run.sketch.advice.at(0).speedup == scenario("one_member").sketch.advice.at(0).speedup);
  const Simulation header = scenario("header_and_data");
  CHECK(type_named(header, "Header").kernels.at(0).stored == std::vector<std::uint64_t>(3));
  CHECK(type_named(header, "Header").count == 0);
  CHECK(type_named(scenario("flexible_member"), "Packet").kernels.at(0).stored.at(0) == 0);
}

TEST_CASE("one instruction is charged to each member that it reaches") {
  CHECK(type_named(scenario("one_large_struct"), "Planes").kernels.at(0).stored ==
        std::vector<std::uint64_t>(2, 2048 * 4));
}

TEST_CASE("every declaration compiles, and has the size that it claims", "[declarations]") {
  TestProgram program(HERE "/declarations.cu");
  const std::vector<Advice> all = run_with_layouts(program, {"every_struct"}).sketch.advice;
  std::set<std::string> types;
  std::set<std::pair<Advice::Change, Advice::Count>> changes;
  std::string text = program.text();
  for (const Advice& advice : all) {
    types.insert(advice.type.substr(0, advice.type.find('<')));
    changes.emplace(advice.change, advice.count);
    text += fmt::format("namespace advice{} {{\n{}", &advice - all.data(), advice.declaration);
    std::smatch size;
    if (std::regex_search(advice.declaration, size,
                          std::regex(R"((\w+)( : .*)? \{\n[^]*// (\d+) bytes)")))
      text += fmt::format("static_assert(sizeof({}) == {});\n", size.str(1), size.str(3));
    text += "}\n";
  }
  INFO(text.substr(program.text().size()));
  CHECK(types == std::set<std::string>{"Ball", "Clash", "Complex", "Flags", "Guarded", "Holder",
                                       "Link", "Matrix", "Order", "Plain", "Pointers", "Secret",
                                       "Slot", "Table", "tiles.inner.cells", "Variant", "Wrapped"});
  CHECK(text.find("Secret::Open* open;") != std::string::npos);
  CHECK(text.find("  Link* next;") != std::string::npos);
  CHECK(changes.size() == 5);
  Build build(TestProgram::paths(), {HERE "/declarations.cu", text});
  const Built built = build.compile({});
  INFO(built.messages);
  CHECK(!built.file.empty());
}

TEST_CASE("members of bases and nested structs are listed flat, with holes and traffic") {
  const Simulation run = scenario("nested");
  const report::TypeLayout& body = type_named(run, "Body");
  std::string fields;
  for (std::size_t i = 0; i < body.shape.fields.size(); ++i) {
    const report::Field& field = body.shape.fields[i];
    fields += std::to_string(field.offset) + ' ' + field.name + ' ' +
              std::to_string(body.kernels.at(0).loaded[i] / 2048) + '/' +
              std::to_string(body.kernels.at(0).stored[i] / 2048) + ", ";
  }
  CHECK(fields ==
        "0 id 0/0, 4 position.x 0/0, 8 position.y 4/4, 12 position.z 0/0, 16 mass 8/0, 24 kind "
        "0/0, 25  0/0, ");
  CHECK(body.alignment == 8);
  CHECK(body.shape.padding() == 7);
  CHECK(body.count == 2048);
  CHECK(type_named(scenario("whole_vectors"), "Quad").alignment == 16);
}

TEST_CASE("advice comes with its declaration") {
  CHECK(scenario("tile").sketch.advice.at(0).declaration == "__shared__ float tile[32][33];\n");
  CHECK(scenario("holes").sketch.advice.back().declaration ==
        "struct Loose {\n  double price;\n  int quantity;\n  short venue;\n  char side;\n  char "
        "state;\n};  // 16 bytes\n");
}

TEST_CASE("of several tiles with one type, only that with the conflicts is padded") {
  const std::vector<Advice> all = scenario("two_tiles").sketch.advice;
  REQUIRE(all.size() == 1);
  CHECK(all[0].declaration == "__shared__ float by_column[32][33];\n");
  CHECK(all[0].kernels == std::vector<std::string>{"read_both"});
}

TEST_CASE("a ring of pointers and a struct of 10,000 members are read whole") {
  CHECK(type_named(scenario("ring"), "Link").kernels.size() == 2);
  const Simulation run = scenario("vast");
  CHECK(type_named(run, "Vast").shape.fields.size() == 10000);
  CHECK(type_named(run, "Vast").kernels.at(0).stored.back() == 4);
}
