#pragma once

struct Secret {};
