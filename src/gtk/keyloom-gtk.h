/* Editor widgets for Keyloom, on GTK 4. */
#pragma once

#include "gtk/klg-clock.h"
#include "gtk/klg-editor.h"
#include "gtk/klg-views.h"
