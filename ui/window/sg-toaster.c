#include "config.h"

#include "ui/window/sg-toaster.h"

#include <glib/gi18n.h>

#include "ui/common/sg-widgets.h"
#include "util/sg-text.h"

#define MAX_MESSAGE_CHARS 400
#define MAX_SHOWN_MESSAGES 3
#define MAX_KEPT_MESSAGES 1000

/* A message that comes later than this after the last one starts afresh. */
#define BURST_GAP (2 * G_TIME_SPAN_SECOND)

struct _SgToaster
{
  GObject parent_instance;

  AdwToastOverlay *overlay; /* not owned */
  AdwToast *toast;          /* while it is on show */
  GPtrArray *messages;      /* the first of the burst, each once */
  guint n_dropped;
  gint64 last_time;
};

G_DEFINE_FINAL_TYPE (SgToaster, sg_toaster, G_TYPE_OBJECT)

static char *
list_messages (SgToaster *self, guint max_listed)
{
  guint n_listed = MIN (self->messages->len, max_listed);
  guint n_more = self->messages->len - n_listed + self->n_dropped;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_listed; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", (char *) self->messages->pdata[i]);

  if (n_more > 0)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (
          text, ngettext ("…and %'u more message", "…and %'u more messages", n_more), n_more);
    }

  return g_string_free (text, FALSE);
}

static void
show_all_cb (SgToaster *self)
{
  g_autofree char *text = list_messages (self, MAX_KEPT_MESSAGES);
  GtkRoot *parent = gtk_widget_get_root (GTK_WIDGET (self->overlay));
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (parent), _ ("Messages"), NULL);
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE,
                                  "wrap-mode", GTK_WRAP_WORD_CHAR, "pixels-above-lines", 6,
                                  "left-margin", 12, "right-margin", 12, NULL);

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), text, -1);
  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (dialog),
                                      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view,
                                                    "has-frame", TRUE, "width-request", 480,
                                                    "height-request", 300, NULL));
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));

  /* It is dismissed only when the main loop is idle, and would take a new message with it. */
  g_clear_object (&self->toast);
}

static void
dismissed_cb (SgToaster *self, AdwToast *toast)
{
  if (toast == self->toast)
    g_clear_object (&self->toast);
}

static AdwToast *
create_toast (SgToaster *self)
{
  GtkWidget *label = sg_label_new_wrapping (NULL, NULL);
  AdwToast *toast = adw_toast_new ("");

  gtk_label_set_max_width_chars (GTK_LABEL (label), 80);
  gtk_widget_set_margin_top (label, 6);
  gtk_widget_set_margin_bottom (label, 6);
  adw_toast_set_custom_title (toast, label);
  sg_connect (toast, "dismissed", dismissed_cb, self);
  sg_connect (toast, "button-clicked", show_all_cb, self);

  return toast;
}

static void
remember (SgToaster *self, const char *message)
{
  g_autofree char *line = sg_text_to_line (message, MAX_MESSAGE_CHARS);
  gint64 now = g_get_monotonic_time ();

  if (self->toast == NULL || now - self->last_time > BURST_GAP)
    {
      g_ptr_array_set_size (self->messages, 0);
      self->n_dropped = 0;
    }
  self->last_time = now;

  if (self->messages->len == MAX_KEPT_MESSAGES)
    self->n_dropped++;
  else if (!g_ptr_array_find_with_equal_func (self->messages, line, g_str_equal, NULL))
    g_ptr_array_add (self->messages, g_steal_pointer (&line));
}

/* The toast on show is reworded and not replaced: libadwaita 1.2 crashes when toasts are dismissed
 * faster than they slide in. */
void
sg_toaster_show (SgToaster *self, const char *message)
{
  g_autofree char *text = NULL;

  g_return_if_fail (SG_IS_TOASTER (self));
  g_return_if_fail (message != NULL);

  remember (self, message);
  text = list_messages (self, MAX_SHOWN_MESSAGES);

  if (self->toast == NULL)
    self->toast = create_toast (self);

  gtk_label_set_text (GTK_LABEL (adw_toast_get_custom_title (self->toast)), text);
  adw_toast_set_button_label (self->toast,
                              self->messages->len > MAX_SHOWN_MESSAGES ? _ ("Show All") : NULL);
  adw_toast_set_timeout (self->toast, 4 + g_utf8_strlen (text, -1) / 15);

  /* Adding it again restarts its timeout. */
  adw_toast_overlay_add_toast (self->overlay, g_object_ref (self->toast));
}

static void
sg_toaster_finalize (GObject *object)
{
  SgToaster *self = SG_TOASTER (object);

  g_clear_object (&self->toast);
  g_ptr_array_unref (self->messages);

  G_OBJECT_CLASS (sg_toaster_parent_class)->finalize (object);
}

static void
sg_toaster_class_init (SgToasterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sg_toaster_finalize;
}

static void
sg_toaster_init (SgToaster *self)
{
  self->messages = g_ptr_array_new_with_free_func (g_free);
}

SgToaster *
sg_toaster_new (AdwToastOverlay *overlay)
{
  SgToaster *self;

  g_return_val_if_fail (ADW_IS_TOAST_OVERLAY (overlay), NULL);

  self = g_object_new (SG_TYPE_TOASTER, NULL);
  self->overlay = overlay;
  return self;
}
