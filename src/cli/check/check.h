/* `throng check`. */
#ifndef THRONG_CLI_CHECK_H
#define THRONG_CLI_CHECK_H

#include "../options.h"

int check_chart(const Options *options);

#endif
