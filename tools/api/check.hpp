// One run of `verify` and `audit` in the page, over files that come piece by piece.
#pragma once

#include <nlohmann/json.hpp>

#include "common/encoding.hpp"
#include "libverify/event/log_feed.hpp"
#include "tools/kit/report/csv.hpp"
#include "tools/kit/report/page_data.hpp"
#include "tools/kit/scan/kept_files.hpp"

namespace playproof::api {

class Check {
 public:
  // What a file is for. Those that set a requirement must come before the first input.
  enum class Role : std::uint8_t { kRoster, kReferee, kEvent, kReceipt, kInput, kInFolder };

  // These throw Mistake for a requirement that cannot be read.
  Check(const Catalogue& catalogue, const Voice& voice, const nlohmann::json& requirements);
  void open(std::string name, Role role);
  // False once the rest of the file can change nothing.
  bool feed(std::string_view bytes);
  // `damage` says why the bytes ended before the file did.
  void close(const std::optional<Judgement>& damage);
  nlohmann::json finish();

 private:
  void choose_reader();
  void read(std::string_view bytes);
  void take_items();
  void take_requirement();
  void take_log(Auditor auditor);
  void settle_event();
  Survey& survey();
  void add_season(nlohmann::json& parts);

  PageStyle style_;
  Policy policy_;
  std::string encoding_;
  LoggedGames logged_;  // Of the open file, if it is an event's log.
  std::optional<EventLogs> event_logs_;
  bool event_is_settled_ = false;
  KeptFiles kept_;

  std::size_t opened_ = 0;
  std::string name_;
  Role role_ = Role::kInput;
  std::string start_;  // Of the open file, until its kind is known.
  FileKind kind_ = FileKind::kText;
  Decoder decoder_;
  std::optional<ItemFinder> finder_;
  std::optional<LogFeed> log_;

  std::optional<Survey> survey_;
  ItemsData items_;
  std::vector<AuditedLog> audits_;
  std::vector<std::size_t> audited_files_;  // Their places among all that were opened.
  std::vector<Message> warnings_;
};

}  // namespace playproof::api
