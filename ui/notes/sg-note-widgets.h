#pragma once

#include "ui/window/sg-window.h"

G_BEGIN_DECLS

/* Lists the notes on the open files. It hides while there are none. */
#define SG_TYPE_NOTE_PANEL (sg_note_panel_get_type ())
G_DECLARE_FINAL_TYPE (SgNotePanel, sg_note_panel, SG, NOTE_PANEL, SgPageWidget)

/* Shows in full the notes on the phase and on the selected node. It hides while there are none. */
#define SG_TYPE_NOTE_CARD (sg_note_card_get_type ())
G_DECLARE_FINAL_TYPE (SgNoteCard, sg_note_card, SG, NOTE_CARD, SgPageWidget)

G_END_DECLS
