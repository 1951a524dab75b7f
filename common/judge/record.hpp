#pragma once

#include "report/report.hpp"

namespace structlings::judge {

/// The judgement so far. It is saved before each trial, so a crash leaves the input's name behind.
struct Record {
  report::Judgement judgement;

  void save() const;
};

Record& record();

}  // namespace structlings::judge
