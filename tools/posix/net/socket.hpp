// Asio, as the server and the client both use it. It is slow to compile, so only this folder's
// sources include it.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>

#include "common/message.hpp"

namespace playproof {

namespace asio = boost::asio;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using TlsStream = asio::ssl::stream<Socket>;
using Resolver = asio::ip::basic_resolver<asio::ip::tcp, Executor>;
using NetTimer = asio::basic_waitable_timer<std::chrono::steady_clock,
                                            asio::wait_traits<std::chrono::steady_clock>, Executor>;
using NetError = boost::system::error_code;

Message network_words(const NetError& error);
// With or without TLS's own notice: a line counts only with its newline, so a cut alters none.
bool is_end_of_input(const NetError& error);

void close_socket(Socket& socket);
// Only the sending half.
void shut_socket(Socket& socket);

}  // namespace playproof
