// A reason with the words that explain it, and how both get into a Report.
#pragma once

#include "common/message.hpp"
#include "playproof/reasons.hpp"
#include "playproof/verify.hpp"

namespace playproof {

struct Judgement {
  Reason reason;
  Message message;
};

// Thrown by whatever reads a record, a code or a line, and turned into a report by the verifier.
// To a caller who built the header or record, it is an invalid argument.
struct BadData : Mistake {
  BadData(Reason why, Message words) : Mistake(std::move(words)), reason(why) {}
  Judgement judgement() const { return {reason, message}; }
  Reason reason;
};

void conclude(Report& report, Reason reason, Message message);
Report report_of(const Judgement& judgement);
// Report::message and what_it_proves(), before they are put into English.
Message message_of(const Report& report);
Message meaning_of(const Report& report);

}  // namespace playproof
