// The two ways in which a player reaches the referee. Each owns the socket from then on.
#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "tools/posix/net/listener.hpp"
#include "tools/posix/net/switchboard.hpp"

namespace playproof {

using HttpRequest = boost::beast::http::request<boost::beast::http::string_body>;

// A message is a line, inside TLS. The limits count the connection from before its handshake.
void link_lines(Switchboard& board, Socket socket, asio::ssl::context& tls,
                const std::string& subscriber);
// A message is a WebSocket's, once `upgrade` is answered.
void link_web_socket(Switchboard& board, Socket socket, const HttpRequest& upgrade,
                     const std::string& subscriber);

}  // namespace playproof
