#include "support/output.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "sandbox.hpp"
#include "support/error.hpp"

namespace structlings::runner {
namespace {

/// Why these outputs are refused, or nothing.
std::string refusal(const Words& paths, const Words& inputs = {}) {
  std::vector<Output> outputs;
  for (const std::string& path : paths) outputs.push_back({path, marked_format("ours", "[", "ok")});
  try {
    check_outputs(outputs, inputs);
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

TEST_CASE("an output replaces only an empty file or one in its format", "[output]") {
  const Scratch here;
  const std::string out = here / "new/out";
  CHECK(refusal({out}).empty());
  for (const char* text : {"", "[ok]"}) {
    write_file(out, text);
    CHECK(refusal({out}).empty());
  }
  for (const char* text : {"ok", "[mine]", "\n"}) {
    write_file(out, text);
    CHECK(says(refusal({out}), "which is not ours"));
  }
  // As when the program under test has written a file of that name.
  const Output late{out, marked_format("ours", "[", "ok")};
  CHECK_THROWS_AS(late.write("[ok]"), Error);
  CHECK(read_file(out) == "\n");
  CHECK(says(refusal({out + "/below"}), "Not a directory"));
}

TEST_CASE("an output replaces no input, by any of its names", "[output]") {
  const Scratch here;
  write_file(here / "in/data", "[ok]");
  write_file(here / "in/empty", "");
  write_file(here / "empty.cuh", "");
  make_link(here / "soft", "in/data");
  make_link(here / "folder", "in");
  make_link(here / "to-header", "empty.cuh");
  REQUIRE(link((here / "in/data").c_str(), (here / "hard").c_str()) == 0);
  for (const char* name : {"in/data", "in/../in/data", "soft", "hard", "folder/data"}) {
    CHECK(says(refusal({here / name}, {here / "soft"}), "the input file"));
    CHECK(refusal({here / name}, {here / "in/empty"}).empty());
  }
  for (const char* name : {"empty.cuh", "to-header", "unwritten.cpp"})
    CHECK(says(refusal({here / name}), "the source file"));
  CHECK(says(refusal({here / "folder/empty"}, {here / "in"}), "the input file"));
  CHECK(refusal({here / "in/data", here / "in/new"}, {here / "in"}).empty());
}

TEST_CASE("two outputs may share a stream, but not a file", "[output]") {
  const Scratch here;
  make_link(here / "dangling", "a");
  for (const char* other : {"a", "./a", "dangling", "a/below"}) {
    CHECK(says(refusal({here / "a", here / other}), "the same file"));
    CHECK(says(refusal({here / other, here / "a"}), "the same file"));
  }
  CHECK(list_folder(here.path()) == Words{here / "dangling"});
  REQUIRE(mkfifo((here / "pipe").c_str(), 0600) == 0);
  CHECK(refusal({here / "a", here / "ab", here / "pipe", here / "pipe", "", ""}).empty());
}

TEST_CASE("a folder of output loses only our own unedited files", "[output]") {
  const Scratch here;
  write_file(here / "notes", "mine");
  OutputFolder(here.path()).write({{"a", "1"}, {"b", "1"}, {"deep/er/c d", "1"}});
  OutputFolder(here.path()).write({{"a", "2"}});
  CHECK(read_file(here / "a") == "2");

  write_file(here / "b", "edited");
  OutputFolder folder(here.path());
  CHECK_THROWS_AS(folder.write({{"a", "3"}, {"b", "3"}}), Error);
  CHECK_THROWS_AS(folder.write({{"a", "3"}, {"notes", "3"}}), Error);
  CHECK(read_file(here / "a") == "2");

  folder.remove_if([](const std::string& name) { return name != "a"; });
  CHECK(list_folder(here.path()) ==
        Words{here / ".structlings-files", here / "a", here / "b", here / "notes"});
  CHECK(read_file(here / "b") == "edited");
}

TEST_CASE("a folder without our list is taken over where it has the same text", "[output]") {
  const Scratch here;
  write_file(here / "a", "1");
  OutputFolder(here.path()).write({{"a", "1"}});
  OutputFolder(here.path()).write({{"a", "2"}});
  CHECK(read_file(here / "a") == "2");
}

TEST_CASE("every command refuses a foreign file before it compiles anything", "[output]") {
  Sandbox sandbox;
  sandbox.environment.emplace_back("STRUCTLINGS_NVCC=/no/nvcc");
  REQUIRE(sandbox.structlings({"reset", "1"}).status == 0);
  write_file(sandbox.home("k.cu"), "int main() {}");
  write_file(sandbox.home("main.cpp"), "int f();");
  write_file(sandbox.home("page.html"), "<!doctype html>\n<p>Mine</p>\n");
  write_file(sandbox.home("drawing.svg"), "<svg xmlns=\"http://www.w3.org/2000/svg\"/>\n");
  write_file(sandbox.home("nested.json"), R"({"a": {"version": 1, "faults": [], "launches": []}})");
  const std::vector<Words> commands{{"check", "1", "--json"},    {"check", "1", "--picture"},
                                    {"show", "1", "--html"},     {"sim", "k.cu", "--json"},
                                    {"sim", "k.cu", "--html"},   {"layout", "k.cu", "--json"},
                                    {"layout", "k.cu", "--html"}};
  for (const std::string& file :
       {sandbox.home("main.cpp"), sandbox.home("page.html"), sandbox.home("drawing.svg"),
        sandbox.home("nested.json"), sandbox.home("work/progress.json"),
        sandbox.course("lessons/02-strided/lesson.json")}) {
    const std::string before = read_file(file);
    make_link(sandbox.home("out"), file);
    for (Words command : commands) {
      command.emplace_back("out");
      const Reply reply = sandbox.structlings(command);
      CHECK(reply.status == 2);
      CHECK(says(reply.error, "would replace"));
    }
    CHECK(read_file(file) == before);
    unlink(sandbox.home("out").c_str());
  }
}

TEST_CASE("a command replaces its own output, and appends to standard output", "[output]") {
  const Sandbox sandbox;
  write_file(sandbox.home("a.json"),
             read_file(CHECKOUT "/tests/compatibility/release-1/fault.json"));
  for (int time = 0; time < 2; ++time) {
    CHECK(sandbox.structlings({"check", "2", "--json", "a.json", "--picture", "a.svg"}).status ==
          1);
    CHECK(sandbox.structlings({"show", "2", "--html", "a.html"}).status == 0);
  }
  CHECK(says(read_file(sandbox.home("a.json")), "02-strided"));
  CHECK(is_file(sandbox.home("a.svg")));

  write_file(sandbox.home("log"), "earlier\n");
  Process process = sandbox.process({"check", "2", "--json", "/dev/stdout"});
  process.arguments.insert(process.arguments.begin(), {"sh", "-c", "\"$@\" >>log", "sh"});
  CHECK(run(process).code == 1);
  const std::string log = read_file(sandbox.home("log"));
  CHECK(log.starts_with("earlier\n"));
  CHECK(says(log, "02 strided: right answer"));
  CHECK(says(log, "\"launches\":"));
}

}  // namespace
}  // namespace structlings::runner
