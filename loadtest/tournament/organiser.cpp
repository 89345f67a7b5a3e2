#include "loadtest/tournament/organiser.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "protocol/json/values.hpp"
#include "protocol/limits.hpp"
#include "sdk/cpp/fairness_verifier.hpp"

namespace weiqian::load {
namespace {

constexpr Duration between_tries{250};

struct ApiAnswer {
  long status = 0;  // Zero if none came, and then `body` says why.
  std::string body;
};

std::size_t keep_body(char* bytes, std::size_t /*one*/, std::size_t count, void* kept) {
  static_cast<std::string*>(kept)->append(bytes, count);
  return count;
}

ApiAnswer call_api(const char* method, const std::string& url, const std::vector<std::string>& headers,
                   const std::string& body, Duration patience) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> list(nullptr, curl_slist_free_all);
  for (const std::string& header : headers) list.reset(curl_slist_append(list.release(), header.c_str()));
  ApiAnswer answer;
  curl_easy_setopt(handle.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(handle.get(), CURLOPT_PROXY, "");  // The WebSockets take no proxy either.
  curl_easy_setopt(handle.get(), CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(handle.get(), CURLOPT_CUSTOMREQUEST, method);
  curl_easy_setopt(handle.get(), CURLOPT_HTTPHEADER, list.get());
  if (!body.empty()) curl_easy_setopt(handle.get(), CURLOPT_POSTFIELDS, body.c_str());
  curl_easy_setopt(handle.get(), CURLOPT_TIMEOUT_MS, static_cast<long>(patience.count()));
  curl_easy_setopt(handle.get(), CURLOPT_WRITEFUNCTION, keep_body);
  curl_easy_setopt(handle.get(), CURLOPT_WRITEDATA, &answer.body);
  if (const CURLcode outcome = curl_easy_perform(handle.get()); outcome != CURLE_OK) {
    return {.body = curl_easy_strerror(outcome)};
  }
  curl_easy_getinfo(handle.get(), CURLINFO_RESPONSE_CODE, &answer.status);
  return answer;
}

}  // namespace

Organiser::Organiser(const Scenario& scenario) : scenario_(scenario) {
  const TournamentPlan& plan = *scenario.tournament;
  Json settings{{"name", "Load test"},
                {"game", scenario.module->game},
                {"format", plan.format},
                {"table_size", scenario.seats},
                {"break_ms", nullptr}};
  if (plan.format == "swiss") {
    settings["rounds"] = plan.rounds;
  } else {
    settings["advance"] = plan.advance;
  }
  if (!plan.ruleset.empty()) settings["ruleset"] = plan.ruleset;
  const sdk::JsonValue created = ask("POST", "", sdk::JsonValue(std::move(settings)));
  id_ = created["tournament"].text();
  code_ = created["code"].text();
}

void Organiser::start_round(int round) const {
  ask("POST", "/" + id_ + "/start", sdk::JsonValue().with("round", round));
}

void Organiser::call_off() const { ask("DELETE", "/" + id_); }

sdk::JsonValue Organiser::draw() const { return ask("GET", "/" + id_); }

std::vector<sdk::JsonValue> Organiser::standings() const {
  const std::string first = fmt::format("/{}/standings?limit={}", id_, limits::page_max_entries);
  std::vector<sdk::JsonValue> entries;
  for (std::string route = first; !route.empty();) {
    const sdk::JsonValue page = ask("GET", route);
    std::ranges::copy(page["entries"].items(), std::back_inserter(entries));
    route = page["next"] ? first + "&cursor=" + page["next"].text() : "";
  }
  return entries;
}

sdk::JsonValue Organiser::ask(const char* method, const std::string& route, const sdk::JsonValue& body) const {
  const std::vector<std::string> headers{"Authorization: Bearer " + scenario_.tournament->key,
                                         "Content-Type: application/json", "Idempotency-Key: " + sdk::fresh_entropy()};
  const Time give_up = Clock::now() + scenario_.patience;
  for (std::size_t tries = 0;; ++tries) {
    const std::string url = scenario_.servers[tries % scenario_.servers.size()].http_url("/api/v1/tournaments" + route);
    const ApiAnswer answer = call_api(method, url, headers, body ? body.dump() : "", scenario_.patience);
    sdk::JsonValue reply = sdk::JsonValue::parse(answer.body);
    if (answer.status / 100 == 2) return reply;
    const bool may_pass = answer.status == 0 || answer.status >= 500;
    if (!may_pass || !scenario_.allow_restarts || Clock::now() > give_up) {
      // As JSON, so that the server's words cannot act on a terminal.
      const std::string cause =
          answer.status == 0 ? answer.body
                             : fmt::format("HTTP {}, {}", answer.status, reply["detail"].json().dump(-1, ' ', true));
      throw std::runtime_error(fmt::format("{} {} failed: {}", method, url, cause));
    }
    std::this_thread::sleep_for(between_tries);
  }
}

}  // namespace weiqian::load
