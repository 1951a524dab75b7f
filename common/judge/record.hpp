#pragma once

#include "report/channel.hpp"
#include "report/json.hpp"

namespace structlings::judge {

inline report::Judgement judgement;

/// It is sent before each trial too, so that a crash leaves the input's name behind.
inline void send_judgement() {
  report::send(report::Topic::judgement, report::to_json_text(judgement));
}

}  // namespace structlings::judge
