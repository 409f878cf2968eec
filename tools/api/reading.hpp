// The requests that read files. The catalogue and the voice must outlive what these give, and they
// throw Mistake or CommandError.
#pragma once

#include "tools/api/request.hpp"
#include "tools/kit/app/check.hpp"
#include "tools/kit/report/page_data.hpp"

namespace playproof::api {

class Reading {
 public:
  virtual ~Reading() = default;
  virtual Intake& intake() { return intake_; }
  // As JSON, once the intake has run dry.
  virtual std::string result() = 0;
  // What a command has printed and written since the last call.
  virtual nlohmann::json take_output() { return {}; }
  // Whether it can end with this error in its own way.
  virtual bool takes(const std::exception& /*error*/) { return false; }

 private:
  Intake intake_;
};

// The public `verify`, `rank` and `audit`, over one file.
std::unique_ptr<Reading> public_check(std::string_view ask, Fields& request, bool can_repeat,
                                      const PageStyle& style);
// `npx playproof`. Only the package's module links it in.
[[gnu::weak]] std::unique_ptr<Reading> command(const nlohmann::json& request,
                                               const PageStyle& style);
// The page's.
std::unique_ptr<Reading> page_check(const nlohmann::json& request, PageStyle style);
std::unique_ptr<Reading> log_list(const nlohmann::json& request, const PageStyle& style);

// The requirements that any check takes as text.
Requirements::Given typed_requirements(Fields& fields);
// A list of {"name", "path", "inFolder"}, with "text" where the file is at hand.
std::vector<Source> sources_in(const nlohmann::json* files);

std::string json_text(const nlohmann::json& value);

}  // namespace playproof::api
