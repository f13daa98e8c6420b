#include "support/editor/session.h"
