// Lists some of the games in a log that comes piece by piece.
#pragma once

#include <nlohmann/json.hpp>

#include "common/encoding.hpp"
#include "common/line_splitter.hpp"
#include "libverify/record/limits.hpp"
#include "tools/kit/report/page_data.hpp"
#include "tools/kit/scan/log_games.hpp"

namespace playproof::api {

class LogList {
 public:
  // The request may name a `player`, a `result` of "won" or "lost", the number to start `from`,
  // and the line to go on `after`.
  LogList(const nlohmann::json& request, PageStyle style);

  // False once the list is full.
  bool feed(std::string_view bytes);
  void close(const std::optional<Judgement>& damage);
  nlohmann::json finish();

 private:
  void take_text(std::string_view text);
  void take_line(std::string_view text, std::size_t line);

  PageStyle style_;
  GameFilter filter_;
  std::uint64_t from_;
  std::size_t after_;

  Decoder decoder_;
  LineSplitter lines_{limits::kRecordBytes};
  LogGames games_;
  nlohmann::json rows_ = nlohmann::json::array();
  std::vector<Message> notes_;
  bool has_more_ = false;
};

}  // namespace playproof::api
