/* A value's numbers as an animator reads them: a rotation is three angles in degrees. */
#pragma once

#include <keyloom.h>

#define DRAW_MAX_PARTS 16

typedef struct {
  guint n;
  double at[DRAW_MAX_PARTS];
} DrawParts;

/* Angles come out as near as they can to those of @near, which may be NULL. Text has no parts. */
DrawParts draw_parts_from_value (const KlValue *value, const DrawParts *near);

/* Gives @model with these parts. Those that are as they were keep every bit. */
KlValue *draw_parts_to_value (const DrawParts *self, const KlValue *model, GError **error);

/* May be empty. */
const char *draw_name_part (const KlValueType *type, guint part);

gboolean draw_type_is (const KlValueType *type, const char *name);
gboolean draw_type_turns (const KlValueType *type);

/* Finds where a vector, a transform or a matrix is. */
gboolean draw_find_position (const KlValue *value, double position[3]);
