#include "judge/record.hpp"

#include "report/channel.hpp"
#include "report/json.hpp"

namespace structlings::judge {

void Record::save() const {
  report::send(report::Topic::judgement, report::to_json_text(judgement));
}

Record& record() {
  static Record instance;
  return instance;
}

}  // namespace structlings::judge
