#include "target.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static volatile sig_atomic_t interruption;

static void
note_signal (int number)
{
  interruption = number;
}

static gboolean
fail (const CliTarget *self, GError **error)
{
  const int cause = interruption ? EINTR : errno;
  g_autofree char *name = g_filename_display_name (self->path);

  g_set_error (error, G_FILE_ERROR, (int) g_file_error_from_errno (cause), "cannot write %s: %s", name,
               g_strerror (cause));
  return FALSE;
}

gboolean
cli_target_open (CliTarget *self, const char *path, GError **error)
{
  static const int endings[] = { SIGINT, SIGTERM, SIGHUP, SIGXFSZ };
  g_autofree char *real = realpath (path, NULL),
                  *partial = g_strconcat (real ? real : path, ".partial-XXXXXX", NULL);
  GStatBuf status = { .st_mode = 0666 };
  int file;

  self->path = g_strdup (real ? real : path);
  if (g_stat (path, &status) == 0 && !S_ISREG (status.st_mode))
    return cli_fail_call (error, "--output needs a plain file; `keyloom eval` writes to pipes and devices");

  /* A signal that is being ignored, as under nohup, stays so. */
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (signal (endings[i], note_signal) == SIG_IGN)
      (void) signal (endings[i], SIG_IGN);
  if ((file = g_mkstemp_full (partial, O_WRONLY, (int) (status.st_mode & 0777))) < 0)
    return fail (self, error);
  self->partial = g_steal_pointer (&partial);
  return (self->stream = fdopen (file, "wb")) || fail (self, error);
}

gboolean
cli_target_write (CliTarget *self, const GString *bytes, GError **error)
{
  return (fwrite (bytes->str, 1, bytes->len, self->stream) == bytes->len && !interruption) ||
         fail (self, error);
}

gboolean
cli_target_finish (CliTarget *self, GError **error)
{
  if (fflush (self->stream) != 0 || g_fsync (fileno (self->stream)) != 0 ||
      g_rename (self->partial, self->path) != 0)
    return fail (self, error);
  g_clear_pointer (&self->partial, g_free);
  return TRUE;
}

void
cli_target_clear (CliTarget *self)
{
  if (self->stream)
    (void) fclose (self->stream);
  if (self->partial)
    g_unlink (self->partial);
  if (self->partial && interruption && signal (interruption, SIG_DFL) != SIG_ERR)
    (void) raise (interruption);
  g_free (self->partial);
  g_free (self->path);
}
