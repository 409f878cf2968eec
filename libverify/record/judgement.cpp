#include "libverify/record/judgement.hpp"

namespace playproof {

struct Report::Wording {
  Message message;
};

void conclude(Report& report, Reason reason, Message message) {
  report.verdict = reason.verdict;
  report.reason = reason.word;
  report.message = message.english();
  report.wording = std::make_shared<Report::Wording>(Report::Wording{std::move(message)});
}

Report report_of(const Judgement& judgement) {
  Report report;
  conclude(report, judgement.reason, judgement.message);
  return report;
}

Message message_of(const Report& report) {
  return report.wording ? report.wording->message : verbatim(report.message);
}

}  // namespace playproof
