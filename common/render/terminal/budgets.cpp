#include <fmt/core.h>

#include "render/terminal/costs.hpp"
#include "render/terminal/text.hpp"
#include "report/metrics.hpp"

namespace structlings::render {
namespace {

std::string figure(double value, int decimals) {
  if (!(value >= 0 && value < 1e15)) return fmt::format("{:g}", value);
  const std::string digits = fmt::format("{:.{}f}", value, decimals);
  std::string text = grouped(std::stoull(digits)) + digits.substr(digits.find('.'));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

int decimals_for(const Budget& budget) {
  int decimals = 2;
  while (decimals < 9 && !budget.met() &&
         figure(budget.measured, decimals) == figure(budget.limit, decimals)) {
    ++decimals;
  }
  return decimals;
}

const Line* blamed_line(const Budget& budget, const Report& report) {
  if (budget.launch < 0 || static_cast<std::size_t>(budget.launch) >= report.launches.size()) {
    return nullptr;
  }
  for (const Line& line : report.launches[budget.launch].lines) {
    if (line.location == budget.location) return &line;
  }
  return nullptr;
}

/// The line's costliest request, where one shows its waste; a load where a store costs as much.
const Request* example_of(const MetricFacts& metric, const Line& line) {
  if (metric.of_line(line.counts).first == 0) return nullptr;
  const Request* found = nullptr;
  for (const Request& request : line.worst) {
    if (request.space == metric.example &&
        (found == nullptr ||
         (request.store ? request.cost > found->cost : request.cost >= found->cost)))
      found = &request;
  }
  return found;
}

void write_culprit(Page& page, const Listing& file, const Budget& budget, const Report& report) {
  const MetricFacts& metric = facts_of(budget.metric);
  const Line* line = blamed_line(budget, report);
  if (const Request* example = line != nullptr ? example_of(metric, *line) : nullptr) {
    write_place(page, file, budget.location, describe(*example), Tone::warning);
    write_picture(page, *example);
    return;
  }
  std::string headline(metric.headline);
  if (!metric.noun.empty() && line != nullptr) {
    headline = replaced(headline, "{}", counted(metric.of_line(line->counts).second, metric.noun)) +
               " in one launch";
  } else if (!metric.noun.empty() || headline.empty()) {
    headline = fmt::format("{} {} {}", budget.what, measured_figure(budget), budget.unit);
  }
  write_place(page, file, budget.location, headline, Tone::warning);
  if (line != nullptr && !line->member.empty() && metric.names_member)
    page.paragraph("One of its requests is for " + line->member + '.', 2);
}

}  // namespace

std::string measured_figure(const Budget& budget) {
  return figure(budget.measured, decimals_for(budget));
}

std::string describe(const Budget& budget) {
  return fmt::format("{} {} {}; the budget is {}", budget.what, measured_figure(budget),
                     budget.unit, figure(budget.limit, decimals_for(budget)));
}

void write_budgets(Page& page, const Listing& file, const std::vector<Budget>& budgets,
                   const Report& report) {
  const Budget* previous = nullptr;
  for (const Budget& budget : budgets) {
    if (budget.met()) continue;
    // Budgets that blame the same line share its quotation.
    if (previous == nullptr || previous->location != budget.location) {
      page.gap();
      if (budget.location.known()) write_culprit(page, file, budget, report);
    }
    page.labelled("  over  ", Tone::warning, capitalised(describe(budget)) + '.', 8);
    if (previous == nullptr || previous->advice != budget.advice) page.paragraph(budget.advice, 8);
    previous = &budget;
  }
  page.gap();
  for (const Budget& budget : budgets) {
    if (budget.met()) page.labelled("  met   ", Tone::good, capitalised(describe(budget)) + '.', 8);
  }
}

}  // namespace structlings::render
