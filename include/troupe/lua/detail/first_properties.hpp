#pragma once

#include "../../reflect/detail/data_editing.hpp"
#include "../../reflect/detail/part.hpp"
#include "../../reflect/detail/settings.hpp"
#include "properties.hpp"
#include "runtime.hpp"
#include "values.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace troupe::detail::lua {

/// The properties that a new script is given. Most go straight into `self`, so that spawning it copies nothing.
class FirstProperties {
public:
    explicit FirstProperties(Settings given) noexcept : settings(std::move(given)) {}

    /// The part must outlive this. With `entities`, a reference's index is a place in that list.
    FirstProperties(const Part& part, std::span<const EntityId> entities, const DataValue& defaults)
        : entities_(entities) {
        const DataValue::Object& declared = defaults.AsObject();
        const DataValue::Object& members = part.value.AsObject();
        for (std::size_t place = 0; place < members.size(); ++place) {
            const DataMember& member = members[place];
            std::size_t i = 0;
            while (i < declared.size() && declared[i].key != member.key) {
                ++i;
            }
            if (i < declared.size() && i < MaxSetInSelf && FormOfSetting(part, place) == Setting::Form::Whole &&
                IsDirect(member.value, declared[i].value)) {
                direct_[i] = &member.value;
                setInSelf_ |= std::uint64_t{1} << i;
            } else {
                Setting* const repeated = i < declared.size() ? FindSetting(settings, member.key) : nullptr;
                Setting& setting = repeated != nullptr ? *repeated : settings.emplace_back();
                setting = {member.key, member.value, FormOfSetting(part, place)};
                Retarget(setting.value, [this](EntityId id) { return Translate(id); });
            }
        }
    }

    /// Gives `self` every property, and the script its settings. Sets the fault on a failure.
    bool Give(Instance& script, SceneCell* cell) {
        script.settings = std::move(settings);
        script.setInSelf = setInSelf_;
        Runtime& runtime = *script.file->runtime;
        const DataValue::Object& declared = script.file->defaults.AsObject();
        DataValue scratch; // an error in the body would skip its destructor
        return runtime.Protect([&](lua_State* L) {
            Vm::Push(L, script.self.Slot());
            for (std::size_t i = 0; i < declared.size(); ++i) {
                PushText(L, declared[i].key);
                if (!IsSetInSelf(script, i)) {
                    const Setting* const setting = FindSetting(script.settings, declared[i].key);
                    PushProperty(L, *script.file, PropertyValue(setting, declared[i].value, scratch), cell);
                } else {
                    PushProperty(L, *script.file, Translated(*direct_[i], scratch), cell);
                }
                lua_rawset(L, 1);
            }
            lua_settop(L, 0);
        });
    }

    Settings settings; ///< Those that `self` alone cannot hold.

private:
    /// Whether Lua would give it back as it is.
    static bool IsExactInLua(const DataValue& value) {
        bool exact = !value.Is(DataValue::Kind::Null);
        if (value.Is(DataValue::Kind::List)) {
            for (const DataValue& item : value.AsList()) {
                exact = exact && IsExactInLua(item);
            }
        } else if (value.Is(DataValue::Kind::Object)) {
            exact = !value.AsObject().empty();
            for (const DataMember& member : value.AsObject()) {
                exact = exact && IsExactInLua(member.value);
            }
        }
        return exact;
    }

    static bool IsDirect(const DataValue& value, const DataValue& usual) {
        return usual.IsNumber()
                   ? value.IsNumber()
                   : FitsProperty(usual, value) && (value.Is(DataValue::Kind::Null) || IsExactInLua(value));
    }

    /// The result may be held in `scratch`.
    const DataValue& Translated(const DataValue& value, DataValue& scratch) const {
        bool refers = false;
        ForEachEntityIn(value, [&refers](const DataValue&) { refers = true; });
        if (refers) {
            scratch = value;
            Retarget(scratch, [this](EntityId id) { return Translate(id); });
        }
        return refers ? scratch : value; // NOLINT(bugprone-return-const-ref-from-parameter): it is the part's
    }

    [[nodiscard]] EntityId Translate(EntityId id) const noexcept {
        return entities_.empty() ? id : entities_[id.GetIndex()];
    }

    std::span<const EntityId> entities_;
    std::uint64_t setInSelf_ = 0;
    const DataValue* direct_[MaxSetInSelf] = {}; ///< By the property's place among the defaults.
};

} // namespace troupe::detail::lua
