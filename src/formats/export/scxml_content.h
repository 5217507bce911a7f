/* Actions and parameters, as SCXML's executable content. */
#ifndef THRONG_FORMATS_EXPORT_SCXML_CONTENT_H
#define THRONG_FORMATS_EXPORT_SCXML_CONTENT_H

#include "markup.h"

void tg_write_params(Markup *markup, throng_params params);
void tg_write_actions(Markup *markup, throng_actions actions);

#endif
