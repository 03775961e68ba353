#pragma once

namespace troupe::detail {

/// Shares an object within one thread. The object counts its `holders`, and `Delete` is called when the last has gone.
template <class T>
class CountedPtr {
public:
    CountedPtr() = default;
    explicit CountedPtr(T* object) noexcept : object_(object) {
        if (object_ != nullptr) {
            ++object_->holders;
        }
    }
    CountedPtr(const CountedPtr& other) noexcept : CountedPtr(other.object_) {}
    CountedPtr(CountedPtr&& other) noexcept : object_(other.object_) { other.object_ = nullptr; }
    CountedPtr& operator=(CountedPtr other) noexcept {
        T* const old = object_;
        object_ = other.object_;
        other.object_ = old;
        return *this;
    }
    ~CountedPtr() {
        if (object_ != nullptr && --object_->holders == 0) {
            object_->Delete();
        }
    }

    explicit operator bool() const noexcept { return object_ != nullptr; }
    T& operator*() const noexcept { return *object_; }
    T* operator->() const noexcept { return object_; }

private:
    T* object_ = nullptr;
};

} // namespace troupe::detail
