#pragma once

// Finds which Box2D the game has. Its headers hold no version number, so each is known by the macros that it defines.
#if __has_include(<box2d/box2d.h>)
#include <box2d/box2d.h>
#endif

#if defined(B2_API) && defined(b2_polygonRadius)
#define TROUPE_BOX2D_MAJOR 2
#elif defined(B2_MAX_POLYGON_VERTICES) && !defined(B2_NULL_ID)
#define TROUPE_BOX2D_MAJOR 3
#else
#define TROUPE_BOX2D_MAJOR 0
#if defined(B2_NULL_ID)
#error "troupe: it needs Box2D 3.1, or 2.4 from 2.4.1, and found one after 3.1, whose API differs."
#elif defined(B2_API)
#error "troupe: it needs Box2D 3.1, or 2.4 from 2.4.1, and found Box2D 3.0."
#elif defined(b2_polygonRadius)
#error "troupe: it needs Box2D 3.1, or 2.4 from 2.4.1, and found Box2D 2.4.0."
#else
#error "troupe: it needs Box2D 3.1, or 2.4 from 2.4.1, and found no <box2d/box2d.h> that it knows, as with Box2D 2.3."
#endif
#endif
