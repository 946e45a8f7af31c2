//! A number of the search that can be set while the engine runs.

use std::fmt;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

pub(crate) struct Param {
    pub(crate) name: &'static str,
    pub(crate) default: i32,
    pub(crate) min: i32,
    pub(crate) max: i32,
    pub(super) value: &'static AtomicI32,
}

impl Param {
    pub(crate) fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }
}

/// As OpenBench's SPSA takes it. The last step is a twentieth of the range, but enough to change a
/// whole number.
impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Param { name, default, min, max, .. } = self;
        let step = (f64::from(max - min) / 20.0).max(0.5);
        write!(f, "{name}, int, {default}, {min}, {max}, {step}, 0.002")
    }
}

macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $min:literal..=$max:literal;)*) => {
        #[allow(non_upper_case_globals)]
        mod values {
            use std::sync::atomic::AtomicI32;
            $(pub(super) static $name: AtomicI32 = AtomicI32::new($value);)*
        }

        pub(crate) static PARAMS: &[Param] = &[$(Param {
            name: stringify!($name),
            default: $value,
            min: $min,
            max: $max,
            value: &values::$name,
        }),*];

        $(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                values::$name.load(std::sync::atomic::Ordering::Relaxed)
            }
        )*
    };
}

pub(super) use params;
