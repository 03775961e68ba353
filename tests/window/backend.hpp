#pragma once

// What each back end gives the tests that all of them share.

#include <troupe/input.hpp>

#include <cstdint>

namespace backend {

/// Opens two windows, side by side and 300 pixels square, each with a source.
void Open();
void Close();

/// Gives the first window a new source.
void RenewSource();

/// Shuts the library down and starts it again. Each new source is made before the old one goes.
void Restart();

/// Hides the first window's cursor and lets it move without limit, or ends that.
void GrabCursor(bool grabbed);

/// Puts the cursor somewhere in the first window, as a game that re-centres it does.
void WarpCursor(int x, int y);

/// Drains the events, as the game's loop would.
void Pump();

troupe::InputSource& Source(int window);
std::uint64_t X11Window(int window);

/// How often the game's own code, set up before troupe's, has heard the F12 key released.
int MarksHeard();

// A pad, described as the hardware would: down is positive, and triggers run from 0 to 1.
void PlugPad(int device);
void UnplugPad(int device);
void SetPadButton(int device, troupe::GamepadButton button, bool down);
void SetPadAxis(int device, troupe::GamepadAxis axis, float value);

} // namespace backend
