#include "tools/kit/app/desk.hpp"

#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "tools/kit/app/moderation.hpp"
#include "tools/kit/host/desk_link.hpp"
#include "tools/kit/host/season_host.hpp"
#include "tools/kit/view/languages.hpp"

namespace playproof {
namespace {

// One request that the link has signed.
class DeskOrder {
 public:
  DeskOrder(SeasonHost& host, Moment now, const Json& request)
      : DeskOrder(host, now, request, host.open_book(now)) {}

  std::string answer(const Registry& games) {
    const auto last = std::stoll(disk_->fact(DeskLink::kNumberFact).value_or("0"));
    const std::int64_t number = fields_["number"].integer(0, INT64_MAX);
    answer_.number("number", number);
    if (const std::string_view action = fields_["do"].text(); action == "look") {
      // It changes nothing, and only the link can read its answer.
    } else if (number != last + 1) {
      answer_.json("stale", "true");
    } else {
      disk_->put(DeskLink::kNumberFact, cat(number));
      try_to(action);
      host_->tick(now_);
    }
    answer_.json("last", disk_->fact(DeskLink::kNumberFact).value_or("0"));
    answer_.json("status", moderation_.status(now_.utc).json());
    const std::string post = moderation_.post(games, voice_);
    answer_.text("post", post.empty() ? post : cat(post, book_->site(), "#season=all\n"));
    answer_.json("isLast", host_->present() >= host_->plan().events.size() ? "true" : "false");
    JsonObject links;
    for (const auto& [name, invitation] : book_->invited()) {
      if (invitation.secret)
        links.text(name, invitation_link(book_->site(), book_->referee(), *invitation.secret));
    }
    return answer_.json("links", links.close()).close();
  }

 private:
  DeskOrder(SeasonHost& host, Moment now, const Json& request, std::pair<Disk&, Book&> store)
      : host_(&host),
        now_(now),
        fields_(request.fields_among_others(
            {"number", "do", "lang", "name", "text", "flag", "position", "closes"})),
        voice_(voice_in(text("lang"), Voice().program()).value_or(Voice())),
        disk_(&store.first),
        book_(&store.second),
        moderation_(store.first, host.ledger(), store.second) {}

  std::string text(std::string_view field) const {
    return std::string(fields_.find(field) ? fields_[field].text() : "");
  }

  void try_to(std::string_view action) {
    try {
      answer_.text("said", voice_.say(carry_out(action)));
    } catch (const Mistake& mistake) {
      answer_.text("problem", voice_.say(mistake.message));
    } catch (const Untimely& untimely) {
      answer_.text("problem", voice_.say(untimely.message));
    }
  }

  Message carry_out(std::string_view action) {
    const bool flag = fields_.find("flag") && fields_["flag"].boolean();
    if (action == "invite")
      return msg("{name} has a link.", moderation_.invite(text("name"), flag));
    if (action == "add") {
      const PublicKey key = read_public_key(fields_["text"]);
      return msg("{name} has joined.", moderation_.add(text("name"), key, flag));
    }
    if (action == "rename") return moderation_.rename(text("name"), text("text")).what;
    if (action == "remove") return moderation_.remove(text("name"), flag, text("text")).what;
    if (action == "new-link") {
      answer_.text("secret", to_hex(moderation_.new_desk_link().secret()));
      return msg("The desk has a new link, and the old one is ended.");
    }
    moderation_.require_running();
    // The week may have turned while the moderator's page stood open.
    if (std::cmp_not_equal(fields_["position"].integer(1, INT32_MAX), host_->present()))
      throw Mistake(msg("that event has closed"));
    const std::string event = host_->event_at(host_->present()).name;
    if (action == "close") {
      moderation_.close(now_.utc);
      const std::uint64_t position = host_->present();
      host_->tick(now_);
      if (host_->phase_of(position) == Phase::kClosed) return msg("{event} is closed.", event);
      return msg("{event} will close as soon as the server can use its season file again.", event);
    }
    if (action != "extend") fields_["do"].refuse("{place} is nothing that this desk can do");
    const std::int64_t closes = fields_["closes"].integer(0, kLastTime);
    host_->extend(closes, now_);
    const std::uint64_t next = host_->present() + 1;
    if (next <= host_->plan().events.size() && host_->event_at(next).season->opens == closes)
      return msg("{event} has a new closing time, and {next} opens only then.", event,
                 host_->event_at(next).name);
    return msg("{event} has a new closing time.", event);
  }

  SeasonHost* host_;
  Moment now_;
  Fields fields_;
  Voice voice_;
  Disk* disk_;
  Book* book_;
  Moderation moderation_;
  JsonObject answer_;
};

}  // namespace

Site moderators_desk(SeasonHost& host, const Registry& games) {
  return [&host, &games](const WebRequest& request) {
    const auto link = DeskLink::stored(host.open_book(request.now).first, host.book().referee());
    const auto text = link ? link->open_request(request.body) : std::nullopt;
    if (!text) return WebReply::of_text(403, "Only the moderator's link opens the desk.\n");
    try {
      const JsonDocument document(*text);
      return WebReply::of_text(
          200, link->seal_answer(DeskOrder(host, request.now, document.root()).answer(games)));
    } catch (const BadData& bad) {
      return WebReply::of_text(400, bad.message.english() + '\n');
    }
  };
}

}  // namespace playproof
