#pragma once

#include "layout/view/sg-fonts.h"

G_BEGIN_DECLS

/* Keeps the labels that were drawn lately in their shaped form. For one thread at a time. */
typedef struct _SgTextCache SgTextCache;

SgTextCache *sg_text_cache_new (void);
void sg_text_cache_free (SgTextCache *self);

double sg_text_cache_measure (SgTextCache *self, SgFont font, const char *text);
void sg_text_cache_show (SgTextCache *self,
                         cairo_t *cr,
                         SgFont font,
                         const char *text,
                         double left,
                         double baseline);

G_END_DECLS
