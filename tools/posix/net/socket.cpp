#include "tools/posix/net/socket.hpp"

#include "common/system_words.hpp"

namespace playproof {

Message network_words(const NetError& error) {
  if (error == asio::error::host_not_found) return msg("Name or service not known");
  if (error == asio::error::host_not_found_try_again)
    return msg("Temporary failure in name resolution");
  return error.category() == boost::system::system_category() ? system_words(error.value())
                                                              : verbatim(error.message());
}

bool is_end_of_input(const NetError& error) {
  return error == asio::error::eof || error == asio::ssl::error::stream_truncated;
}

void close_socket(Socket& socket) {
  NetError ignored;
  socket.close(ignored);  // NOLINT(bugprone-unused-return-value)
}

void shut_socket(Socket& socket) {
  NetError ignored;
  socket.shutdown(Socket::shutdown_send, ignored);  // NOLINT(bugprone-unused-return-value)
}

}  // namespace playproof
