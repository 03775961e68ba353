#pragma once

#include "reflect/copy.hpp"
#include "reflect/data_value.hpp"
#include "reflect/prefab.hpp"
#include "reflect/script_provider.hpp"
#include "reflect/stable_id.hpp"
#include "reflect/type_catalog.hpp"
