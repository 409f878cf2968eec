/* Playproof from any language. Requests and answers are JSON in UTF-8; docs/embedding.md lists
 * them.
 *
 *   playproof_context* context = playproof_open();
 *   puts(playproof_call(context, "{\"ask\":\"verify\"}", thread, thread_size));
 *   playproof_close(context);
 *
 * Contexts share nothing, so each thread can have its own. Use one from one thread at a time.
 */
#ifndef PLAYPROOF_PLAYPROOF_H
#define PLAYPROOF_PLAYPROOF_H

#include <stddef.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTNEXTLINE(modernize-use-using, readability-identifier-naming) */
typedef struct playproof_context playproof_context;

/* Null if there is no memory for one. */
playproof_context* playproof_open(void);

/* `bytes` may be null if `size` is 0. The answer is never null, and lasts until the next call on
 * this context. What went wrong comes back as {"error": "..."}. */
const char* playproof_call(playproof_context* context, const char* request, const void* bytes,
                           size_t size);

/* Takes null too. */
void playproof_close(playproof_context* context);

#ifdef __cplusplus
}
#endif

#endif
