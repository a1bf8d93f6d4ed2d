#include "config.h"

#include "util/sg-memory.h"

#include <sys/mman.h>

gboolean
sg_memory_has_room (gsize size)
{
  void *room =
      mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

  return room != MAP_FAILED && munmap (room, size) == 0;
}
