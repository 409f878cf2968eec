// One user of the C interface. docs/embedding.md lists the public requests, and
// docs/architecture.md the page's own.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "tools/kit/view/catalogue.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof::api {

class LocalTable;
class Match;
class Reading;
class SeasonCheck;
class SeasonSeat;

// Only the page of an author's own program has it, in place of the built-in games.
__attribute__((weak)) Catalogue own_catalogue();

class Context {
 public:
  Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  // A JSON object for a JSON object, with the bytes of a file beside it if it needs them.
  std::string answer(std::string_view request, std::string_view bytes);

 private:
  std::string dispatch(const nlohmann::json& request, std::string_view bytes);
  std::string check_file(const std::string& ask, const nlohmann::json& request,
                         std::string_view bytes);
  std::string go_on_reading(const std::string& ask, const nlohmann::json& request,
                            std::string_view bytes);
  nlohmann::json answer_at_once(const std::string& ask, const nlohmann::json& request,
                                std::string_view bytes);

  Catalogue catalogue_;
  Voice voice_;
  std::optional<Timeline> watched_;
  std::unique_ptr<LocalTable> table_;
  std::unique_ptr<Match> match_;
  std::unique_ptr<SeasonSeat> seat_;
  std::unique_ptr<SeasonCheck> season_;
  std::unique_ptr<Reading> reading_;
  std::string streamed_ask_;  // Of a public check whose last piece has not come.
};

}  // namespace playproof::api
