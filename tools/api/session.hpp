// All that the page can ask of the libraries. docs/architecture.md lists the requests.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "tools/kit/view/catalogue.hpp"

namespace playproof::api {

class Check;
class LocalTable;
class LogList;
class Match;
class SeasonCheck;
class SeasonSeat;

class Session {
 public:
  // `fingerprints` lets a test show that the browser plays as a native build does.
  Session(Catalogue catalogue, std::string (*fingerprints)());
  ~Session();

  // A JSON object for a JSON object, with the bytes of a file beside it if it needs them. It never
  // throws: what went wrong comes back as {"error": words}.
  std::string answer(std::string_view request, std::string_view bytes);

 private:
  void end_reading();
  // Hands a file's pieces to whichever job asked for them.
  nlohmann::json answer_reading(std::string_view ask, const nlohmann::json& request,
                                std::string_view bytes);

  Catalogue catalogue_;
  std::string (*fingerprints_)();
  Voice voice_;
  std::unique_ptr<LocalTable> table_;
  std::unique_ptr<Match> match_;
  std::unique_ptr<Check> check_;
  std::unique_ptr<SeasonCheck> season_;
  std::unique_ptr<LogList> log_list_;
  std::unique_ptr<SeasonSeat> seat_;
};

}  // namespace playproof::api
