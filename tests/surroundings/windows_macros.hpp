#pragma once

// Stands in for <windows.h> where there is none: a macro of each kind. macro_names.py looks for all the rest.

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))

#define near
#define far
#define IN
#define OUT
#define OPTIONAL
#define Yield()

#define small char
#define interface struct
#define ERROR 0
#define DELETE (0x00010000L)
#define GetCurrentTime() GetTickCount()

#define AddJob AddJobA
#define CopyFile CopyFileA
#define CreateEvent CreateEventA
#define DrawState DrawStateA
#define DrawText DrawTextA
#define GetClassName GetClassNameA
#define GetObject GetObjectA
#define LoadString LoadStringA
#define SendMessage SendMessageA
