#include "tools/kit/host/gist.hpp"

#include "libverify/record/canonical.hpp"

namespace playproof {

Digest digest_of(const LogLine& line, const Event& event) {
  return line.closing ? line.closing->digest(event.manifest()) : line.digest;
}

std::string gist_of(const LogLine& line, std::string_view text, const Event& event) {
  ByteWriter out;
  out.raw(digest_of(line, event));
  const bool is_brief = (line.kind == LogLine::Kind::kStart || line.kind == LogLine::Kind::kGame) &&
                        !line.is_void_line;
  out.text(is_brief ? "" : text);
  if (is_brief) {
    out.raw(line.signature);
    out.number(line.slot);
    out.raw(line.header_digest);
    out.text(line.player->name);
    out.raw(*line.player->key);
    out.number(line.ending ? static_cast<unsigned>(line.ending->kind) : 0U);
  }
  if (is_brief && line.ending) {
    out.text(line.ending->cause);
    out.number(static_cast<std::uint64_t>(*line.ending->time));
    out.number(std::ranges::count(line.winners, 0) > 0 ? 1U : 0U);
    out.number(line.ending->scores.size());
    for (const Score score : line.ending->scores) out.signed_number(score);
  }
  return {out.bytes().begin(), out.bytes().end()};
}

LogLine line_of(std::string_view gist, const Event& event, const Registry& games) {
  ByteReader in(bytes_of(gist));
  LogLine line{.kind = LogLine::Kind::kStart, .digest = in.array<Digest>()};
  if (const std::string text = in.text(); !text.empty()) {
    const JsonDocument document(text);
    if (document.root().peek("after"))
      return trusted_line(read_member_line(document.root(), event.manifest()), event);
    return check_line(text, 0, &event, games);
  }
  line.signature = in.array<Signature>();
  line.slot = in.number(kMaxSlot);
  line.header_digest = in.array<Digest>();
  line.player = Entrant{in.text(), {}, in.array<KeyBytes>()};
  const std::uint64_t kind = in.number(static_cast<unsigned>(Ending::Kind::kCut));
  if (kind == 0) return line;
  line.kind = LogLine::Kind::kGame;
  line.ending = Ending{static_cast<Ending::Kind>(kind), 0, in.text(),
                       static_cast<std::int64_t>(in.number(INT64_MAX))};
  if (in.number(1) != 0) line.winners = {0};
  line.ending->scores.resize(in.count());
  for (Score& score : line.ending->scores) score = in.signed_number();
  return line;
}

}  // namespace playproof
