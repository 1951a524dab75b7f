// The first half of `site`: the course's pages as VitePress wants them, and the viewer's page for
// each lesson. The launcher has VitePress do the rest.

#include <fmt/core.h>

#include <set>

#include "course/expander/excerpts.hpp"
#include "course/expander/expander.hpp"
#include "course/expander/links.hpp"
#include "runner/command.hpp"
#include "runner/console/console.hpp"
#include "runner/console/pictures.hpp"
#include "runner/pipeline/attempt.hpp"
#include "runner/pipeline/on_demand.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/words.hpp"

namespace structlings::runner {
namespace {

/// Publishes a page, and all that can be reached from it. Paths are from the course's root.
class Publisher {
 public:
  Publisher(const Catalogue& catalogue, std::string out)
      : catalogue_(catalogue), out_(std::move(out)) {}

  void publish(const std::string& file) {
    if (!published_.insert(file).second) return;
    const std::string path = catalogue_.root() + '/' + file;
    if (file.ends_with(".svg")) return write_file(out_ + '/' + file, read_file(path));
    if (!file.ends_with(".md")) {
      return write_file(
          out_ + '/' + file + ".md",
          fmt::format("---\nsearch: false\n---\n# `{}`\n\n````{}\n{}````\n", file,
                      contains(file, ".") ? "cpp:line-numbers" : "text", read_source(path).text));
    }
    const Lesson* lesson = file.starts_with("lessons/") ? catalogue_.match(path) : nullptr;
    std::string text = lesson != nullptr ? course::expand(catalogue_, "site/lesson.md", lesson).text
                                         : course::without_marks(read_source(path).text);
    text = course::with_links(text, [&](const course::Link& link) { return follow(path, link); });
    // A search should not give an answer away.
    if (file.starts_with("solutions/") || contains(read_file(path), "\n<!--answer-->"))
      text.insert(0, "---\nsearch: false\n---\n");
    write_file(out_ + '/' + (file == "README.md" ? "index.md" : file), text);
  }

 private:
  std::string follow(const std::string& page, course::Link link) {
    if (link.file().empty()) return link.markdown();
    const std::string path = real_path(parent_of(page) + '/' + link.file());
    if (!is_file(path) || !path.starts_with(catalogue_.root() + '/')) return link.words;
    const std::string file = path.substr(catalogue_.root().size() + 1);
    publish(file);
    if (file == "README.md") {
      link.target = replaced(link.target, file, "index.md");
    } else if (!file.ends_with(".md") && !file.ends_with(".svg")) {
      link.target = link.file() + ".md";
    }
    return link.markdown();
  }

  const Catalogue& catalogue_;
  std::string out_;
  std::set<std::string> published_;
};

void write_viewers(const Paths& paths, const Catalogue& catalogue, const std::string& out) {
  StatusLine status_line;
  std::vector<std::pair<const Lesson*, std::string>> versions;
  for (const Lesson& lesson : catalogue.lessons()) {
    prepare_lesson_test(paths, lesson, status_line.listener());
    versions.emplace_back(&lesson, "broken");
    if (lesson.has_solutions()) versions.emplace_back(&lesson, "fixed");
  }
  run_in_parallel(
      versions.size(), usable_cores(),
      [&](std::size_t i) {
        const auto& [lesson, version] = versions[i];
        Source source = read_source(version == "fixed" ? lesson->solution() : lesson->broken());
        source.name = version + ".cu";
        const Verdict verdict = Attempt(paths, *lesson, source).judge(with_samples);
        write_file(fmt::format("{}/public/viewer/{}-{}.html", out, lesson->name, version),
                   replaced(viewer_page(*lesson, verdict), catalogue.root() + '/', ""));
      },
      [&](std::size_t done) {
        status_line.show(fmt::format("drew {} of {} versions", done, versions.size()));
      });
}

int site_pages(const Arguments& arguments) {
  const Paths paths = Paths::locate();
  const Catalogue catalogue(real_path(paths.course));
  if (!list_folder(arguments.operand).empty()) throw Error(arguments.operand + " is not empty");
  Publisher(catalogue, arguments.operand).publish("README.md");
  write_viewers(paths, catalogue, arguments.operand);
  return status::passed;
}

const Registration site_pages_command("site-pages", site_pages);

}  // namespace
}  // namespace structlings::runner
