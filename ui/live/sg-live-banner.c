#include "config.h"

#include "ui/live/sg-live-banner.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "parser/sg-spool.h"
#include "ui/common/sg-job.h"
#include "ui/common/sg-widgets.h"

struct _SgLiveBanner
{
  GtkBox parent_instance;

  SgLive *live;
  GCancellable *listing;
  GPtrArray *abandoned;

  GtkInfoBar *recovery_bar;
  GtkLabel *recovery_label;
  GtkInfoBar *interruption_bar;
  GtkLabel *interruption_label;
};

G_DEFINE_FINAL_TYPE (SgLiveBanner, sg_live_banner, GTK_TYPE_BOX)

static void
list_worker (gpointer abandoned, GCancellable *cancellable, GError **error)
{
  g_ptr_array_extend_and_steal (abandoned, sg_spool_list_abandoned ());
}

static void
finish_listing (gpointer owner, gpointer data, const GError *error)
{
  SgLiveBanner *self = owner;
  GPtrArray *abandoned = data;
  g_autofree char *text = NULL;

  if (abandoned->len == 0)
    return;

  text = g_strdup_printf (
      ngettext (
          "Seaglass did not close properly. What it received over %u connection can be recovered.",
          "Seaglass did not close properly. What it received over %u connections can be recovered.",
          abandoned->len),
      abandoned->len);
  self->abandoned = g_ptr_array_ref (abandoned);
  gtk_label_set_text (self->recovery_label, text);
  gtk_widget_show (GTK_WIDGET (self->recovery_bar));
}

/* Closing the bar leaves the files for the next start. */
static void
recovery_response_cb (SgLiveBanner *self, int response)
{
  if (response == GTK_RESPONSE_ACCEPT)
    sg_live_recover (self->live, self->abandoned);

  for (guint i = 0; response == GTK_RESPONSE_REJECT && i < self->abandoned->len; i++)
    g_unlink (self->abandoned->pdata[i]);

  gtk_widget_hide (GTK_WIDGET (self->recovery_bar));
}

static void
interrupted_cb (SgLiveBanner *self, const char *reason)
{
  g_autofree char *text =
      /* Translators: %s is the reason, a whole sentence. */
      g_strdup_printf (_ ("Listening has stopped; all received so far is kept. %s"), reason);

  gtk_label_set_text (self->interruption_label, text);
  gtk_widget_show (GTK_WIDGET (self->interruption_bar));
}

static void
live_changed_cb (SgLiveBanner *self)
{
  if (sg_live_get_listener (self->live) != NULL)
    gtk_widget_hide (GTK_WIDGET (self->interruption_bar));
}

static void
sg_live_banner_dispose (GObject *object)
{
  SgLiveBanner *self = SG_LIVE_BANNER (object);

  sg_job_cancel (&self->listing);
  gtk_widget_dispose_template (GTK_WIDGET (self), SG_TYPE_LIVE_BANNER);
  g_clear_pointer (&self->abandoned, g_ptr_array_unref);
  g_clear_object (&self->live);

  G_OBJECT_CLASS (sg_live_banner_parent_class)->dispose (object);
}

static void
sg_live_banner_class_init (SgLiveBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sg_live_banner_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SG_RESOURCE ("live/sg-live-banner.ui"));
  gtk_widget_class_bind_template_child (widget_class, SgLiveBanner, recovery_bar);
  gtk_widget_class_bind_template_child (widget_class, SgLiveBanner, recovery_label);
  gtk_widget_class_bind_template_child (widget_class, SgLiveBanner, interruption_bar);
  gtk_widget_class_bind_template_child (widget_class, SgLiveBanner, interruption_label);
}

static void
sg_live_banner_init (SgLiveBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sg_connect (self->recovery_bar, "response", recovery_response_cb, self);
  g_signal_connect (self->interruption_bar, "response", G_CALLBACK (gtk_widget_hide), NULL);
}

GtkWidget *
sg_live_banner_new (SgLive *live, gboolean offers_recovery)
{
  static const SgJobType type = { list_worker, finish_listing, (GDestroyNotify) g_ptr_array_unref };
  SgLiveBanner *self = g_object_new (SG_TYPE_LIVE_BANNER, NULL);

  self->live = g_object_ref (live);
  sg_connect (live, "interrupted", interrupted_cb, self);
  sg_connect (live, "changed", live_changed_cb, self);

  if (offers_recovery)
    sg_job_start (&self->listing, &type, self, g_ptr_array_new_with_free_func (g_free));
  return GTK_WIDGET (self);
}
