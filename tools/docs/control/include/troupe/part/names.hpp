#pragma once // FAULT

#define TROUPE_MACRO 1 // FAULT
#define TROUPE_DETAIL_SECRET 1

/// @{
/// Share a comment.
#define TROUPE_FIRST 1
#define TROUPE_SECOND 2
/// @}

namespace troupe {
namespace detail {
struct Secret {};
inline void SecretFunction() {
}
}

class Class {};                         // FAULT
struct Struct {};                       // FAULT
void Function();                        // FAULT
using Alias = int;                      // FAULT
inline constexpr int Constant = 1;      // FAULT
template <class T> concept Some = true; // FAULT
enum class Enum {};                     // FAULT

/// Has a comment.
void Overloaded(int);
void Overloaded(float); // FAULT

/// Has a comment.
template <class T> requires detail::SecretOne<T> void Constrained(T);
template <class T> requires detail::SecretTwo<T> void Constrained(T); // FAULT

/// Refers to @ref nothing. FAULT
void Misleading();

/// Has a comment.
enum class Values {
    Commented, ///< Has a comment.
    /// @{
    /// Share a comment.
    First,
    Second,
    /// @}
    Bare, // FAULT
};

/// Has a comment.
class Members : detail::Secret {
public:
    Members();                          // FAULT
    TROUPE_DETAIL_INLINE void Method(); // FAULT
    explicit operator bool() const;     // FAULT
    struct Nested {};                   // FAULT
    int field;                          // FAULT

    /// @{
    /// Share a comment.
    detail::Secret Get();
    int Get() const;
    /// @}
    int AfterGroup(); // FAULT

    Members(const Members&) = delete;
    friend bool operator==(Members, Members) = default;

protected:
    void Hook(); // FAULT

private:
    friend detail::Secret;
    friend class SecretFriend;
    struct SecretState {
        int secret_field;
    };
    int secret_;
};

} // namespace troupe
