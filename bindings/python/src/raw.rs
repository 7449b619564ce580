//! What PyO3 does not offer, or not quickly enough, behind safe functions.
//!
//! All of it is CPython's stable interface, but for [`version_tag`].

#![expect(unsafe_code, reason = "calls into CPython")]

use std::{
    ffi::{CStr, CString},
    panic::{AssertUnwindSafe, catch_unwind},
    ptr::{self, NonNull},
    slice,
};

use pyo3::{
    exceptions::PySystemError,
    ffi,
    prelude::*,
    types::{PyDict, PyInt, PyString, PyTuple, PyType},
};

pub type Object<'py> = Bound<'py, PyAny>;

/// Takes over a new reference. Null is an error that the caller has no use for, so it is cleared.
///
/// # Safety
///
/// `pointer` is null, or a reference that the caller owns.
#[inline]
unsafe fn owned(py: Python<'_>, pointer: *mut ffi::PyObject) -> Option<Object<'_>> {
    if pointer.is_null() {
        // SAFETY: `py` shows that the thread is attached.
        unsafe { ffi::PyErr_Clear() };
    }
    // SAFETY: the caller's promise.
    unsafe { Bound::from_owned_ptr_or_opt(py, pointer) }
}

/// The value of an `int`, not of a subclass, that fits a machine word.
#[inline]
pub fn word(object: &Object<'_>) -> Option<u64> {
    let (py, int) = (object.py(), object.cast_exact::<PyInt>().ok()?);
    // SAFETY: it is an `int`. Unlike the 64-bit conversion, this one goes through no byte buffer.
    let value = unsafe { ffi::PyLong_AsSize_t(int.as_ptr()) };
    (value != usize::MAX || PyErr::take(py).is_none()).then_some(value as u64)
}

/// A number that is never used twice, and that CPython drops when an attribute of the class or of a
/// base changes. It is 0 until the next look-up. The package checks this before it relies on it.
#[inline]
pub fn version_tag(class: Borrowed<'_, '_, PyType>) -> u32 {
    const WORDS_BEFORE: usize = 48;
    // SAFETY: a type object is longer than this in every CPython, and any bits are a number.
    unsafe { class.as_ptr().cast::<usize>().add(WORDS_BEFORE).cast::<u32>().read() }
}

/// The `__dict__` of an object, whatever its class says of that name.
#[inline]
pub fn instance_dict<'py>(object: &Object<'py>) -> Option<Bound<'py, PyDict>> {
    // SAFETY: the call accepts any object, and gives a new reference.
    let dict = unsafe {
        owned(object.py(), ffi::PyObject_GenericGetDict(object.as_ptr(), ptr::null_mut()))
    };
    dict?.cast_into_exact().ok()
}

/// The values that have the `names` in `dict`, in one pass. It is quickest if they come in that
/// order. There are none if another key fails `is_harmless`.
#[inline]
pub fn values_named<'py, const N: usize>(
    dict: &Bound<'py, PyDict>,
    names: &[Py<PyString>; N],
    is_harmless: impl Fn(&Object<'py>) -> bool,
) -> Option<[Option<Object<'py>>; N]> {
    let (mut found, mut expected) = ([const { None }; N], 0);
    let (mut cursor, mut key, mut value) = (0, ptr::null_mut(), ptr::null_mut());
    // SAFETY: the dictionary is alive, and the call checks the cursor against it each time.
    while unsafe { ffi::PyDict_Next(dict.as_ptr(), &mut cursor, &mut key, &mut value) } != 0 {
        let place = (expected..N).chain(0..expected).find(|&place| names[place].as_ptr() == key);
        // SAFETY: no Python code has run since the dictionary lent the key and the value.
        let entry = unsafe { Bound::from_borrowed_ptr(dict.py(), place.map_or(key, |_| value)) };
        match place {
            Some(place) => (found[place], expected) = (Some(entry), place + 1),
            None if is_harmless(&entry) => {}
            None => return None,
        }
    }
    Some(found)
}

/// Whether `dict` has as many keys as there are `names`, and has got none since the last of them.
#[inline(always)]
pub fn ends_with(dict: &Bound<'_, PyDict>, names: &[Py<PyString>]) -> bool {
    let (mut cursor, mut key) = (names.len() as ffi::Py_ssize_t - 1, ptr::null_mut());
    // SAFETY: the dictionary is alive, the cursor is checked against its entries, and the key is
    // only compared.
    while unsafe { ffi::PyDict_Next(dict.as_ptr(), &mut cursor, &mut key, ptr::null_mut()) } != 0 {}
    dict.len() == names.len() && names.last().is_some_and(|last| last.as_ptr() == key)
}

/// What `dict` has under the name at this `place`. That is likely its place in `dict` too.
///
/// The answer is lent only until Python code next runs, so it must not leave this module.
#[inline(always)]
fn lent(dict: &Bound<'_, PyDict>, names: &[Py<PyString>], place: usize) -> *mut ffi::PyObject {
    let (mut cursor, mut key, mut value) =
        (place as ffi::Py_ssize_t, ptr::null_mut(), ptr::null_mut());
    // SAFETY: the dictionary and the name are alive, and the cursor is checked against the entries.
    // Neither call leaves an error behind.
    unsafe {
        ffi::PyDict_Next(dict.as_ptr(), &mut cursor, &mut key, &mut value);
        if key == names[place].as_ptr() {
            value
        } else {
            ffi::PyDict_GetItem(dict.as_ptr(), names[place].as_ptr())
        }
    }
}

/// What `dict` has under the name at this `place`.
#[inline(always)]
pub fn entry<'py>(
    dict: &Bound<'py, PyDict>,
    names: &[Py<PyString>],
    place: usize,
) -> Option<Object<'py>> {
    // SAFETY: it has only just been lent.
    unsafe { Bound::from_borrowed_ptr_or_opt(dict.py(), lent(dict, names, place)) }
}

/// That entry as a [`word`].
#[inline(always)]
pub fn word_entry(dict: &Bound<'_, PyDict>, names: &[Py<PyString>], place: usize) -> Option<u64> {
    // SAFETY: it has only just been lent, and is not used after `word` has read it.
    word(&*unsafe { Borrowed::from_ptr_or_opt(dict.py(), lent(dict, names, place)) }?)
}

/// Whether that entry is this very `value`.
#[inline(always)]
pub fn holds(
    dict: &Bound<'_, PyDict>,
    names: &[Py<PyString>],
    place: usize,
    value: &Py<PyAny>,
) -> bool {
    lent(dict, names, place) == value.as_ptr()
}

/// A class that only holds `N` fields, in slots or in a `__dict__`. Its `__init__` is never run.
pub struct Record<const N: usize> {
    pub class: Py<PyType>,
    allocate: ffi::newfunc,
    fields: [(Py<PyString>, Option<Slot>); N],
}

/// Where the class keeps a field. The definition is part of the class, and never changes.
struct Slot(NonNull<ffi::PyMemberDef>);

// SAFETY: it is only read, and the record keeps the class alive.
unsafe impl Send for Slot {}
// SAFETY: the same.
unsafe impl Sync for Slot {}

impl<const N: usize> Record<N> {
    pub fn new(class: Object<'_>, names: [&str; N]) -> PyResult<Self> {
        let class = class.cast_into::<PyType>()?;
        // SAFETY: `class` is a type, and the slot has this signature or is null.
        let allocate: Option<ffi::newfunc> = unsafe {
            std::mem::transmute(ffi::PyType_GetSlot(class.as_type_ptr(), ffi::Py_tp_new))
        };
        let allocate =
            allocate.ok_or_else(|| PySystemError::new_err("the class has no __new__"))?;
        let field = |name| (PyString::intern(class.py(), name).unbind(), Self::slot(&class, name));
        Ok(Self { allocate, fields: names.map(field), class: class.unbind() })
    }

    fn slot(class: &Bound<'_, PyType>, name: &str) -> Option<Slot> {
        // SAFETY: the members are null, or an array that ends with one that has no name.
        unsafe {
            let first = ffi::PyType_GetSlot(class.as_type_ptr(), ffi::Py_tp_members);
            let mut member = NonNull::new(first.cast::<ffi::PyMemberDef>())?;
            while CStr::from_ptr(member.as_ref().name.as_ref()?).to_bytes() != name.as_bytes() {
                member = member.add(1);
            }
            Some(Slot(member))
        }
    }

    pub fn has_slots(&self) -> bool {
        self.fields.iter().all(|(_, slot)| slot.is_some())
    }

    #[inline]
    pub fn make<'py>(&self, py: Python<'py>, values: [&Object<'py>; N]) -> PyResult<Object<'py>> {
        let (class, arguments) = (self.class.as_ptr().cast(), PyTuple::empty(py));
        // SAFETY: this is the class's own `__new__`, which gives a new reference.
        let object = unsafe {
            Bound::from_owned_ptr_or_err(
                py,
                (self.allocate)(class, arguments.as_ptr(), ptr::null_mut()),
            )?
        };
        let is_own = object.get_type_ptr() == class;
        for ((name, slot), value) in self.fields.iter().zip(values) {
            match slot.as_ref().filter(|_| is_own) {
                Some(Slot(slot)) => {
                    // SAFETY: the slot is one of this object's class.
                    if unsafe {
                        ffi::PyMember_SetOne(object.as_ptr().cast(), slot.as_ptr(), value.as_ptr())
                    } != 0
                    {
                        return Err(PyErr::fetch(py));
                    }
                }
                None => object.setattr(name, value)?,
            }
        }
        Ok(object)
    }

    /// The field at this `place`, if `object` has it and is of this very class.
    #[inline]
    pub fn get<'py>(&self, object: &Object<'py>, place: usize) -> Option<Object<'py>> {
        if object.get_type_ptr() != self.class.as_ptr().cast() {
            return None;
        }
        match &self.fields[place] {
            // SAFETY: the slot is one of this object's class, and the call gives a new reference.
            (_, Some(Slot(slot))) => unsafe {
                owned(object.py(), ffi::PyMember_GetOne(object.as_ptr().cast(), slot.as_ptr()))
            },
            (name, None) => object.getattr(name).ok(),
        }
    }

    #[inline]
    pub fn get_all<'py>(&self, object: &Object<'py>) -> Option<[Object<'py>; N]> {
        let fields: [_; N] = std::array::from_fn(|place| self.get(object, place));
        fields.iter().all(Option::is_some).then(|| fields.map(|it| it.expect("all are there")))
    }
}

/// A function or method whose calls skip PyO3's bookkeeping, which takes as long as a short one does.
pub trait Answer {
    /// The last of the `values` have the `names`.
    fn answer<'py>(
        this: &Object<'py>,
        values: &[Object<'py>],
        names: Option<&Bound<'py, PyTuple>>,
    ) -> PyResult<Object<'py>>;
}

/// Hands such a call on to a `function`, with any `first` argument before the others.
#[cold]
pub fn forward<'py>(
    function: &Object<'py>,
    first: Option<&Object<'py>>,
    values: &[Object<'py>],
    names: Option<&Bound<'py, PyTuple>>,
) -> PyResult<Object<'py>> {
    Python::attach(|_| {
        let (positional, rest) = values.split_at(values.len() - names.map_or(0, |it| it.len()));
        let (py, named) = (function.py(), PyDict::new(function.py()));
        for (name, value) in names.into_iter().flatten().zip(rest) {
            named.set_item(name, value)?;
        }
        function.call(
            PyTuple::new(py, Vec::from_iter(first.into_iter().chain(positional)))?,
            Some(&named),
        )
    })
}

/// What CPython calls for an [`Answer`].
#[derive(Clone, Copy)]
pub struct Entry(ffi::PyCFunctionFastWithKeywords);

impl Entry {
    pub const fn to<A: Answer>() -> Self {
        Self(enter::<A>)
    }

    /// It lasts for ever.
    fn definition(self, name: &str, doc: &str) -> PyResult<&'static mut ffi::PyMethodDef> {
        Ok(Box::leak(Box::new(ffi::PyMethodDef {
            ml_name: CString::new(name)?.into_raw(),
            ml_meth: ffi::PyMethodDefPointer { PyCFunctionFastWithKeywords: self.0 },
            ml_flags: ffi::METH_FASTCALL | ffi::METH_KEYWORDS,
            ml_doc: CString::new(doc)?.into_raw(),
        })))
    }

    pub fn function<'py>(
        self,
        module: &Bound<'py, PyModule>,
        name: &str,
        doc: &str,
    ) -> PyResult<Object<'py>> {
        let (definition, module_name) = (self.definition(name, doc)?, module.name()?);
        // SAFETY: the definition is never freed, and its flags fit its function.
        unsafe {
            Bound::from_owned_ptr_or_err(
                module.py(),
                ffi::PyCFunction_NewEx(definition, module.as_ptr(), module_name.as_ptr()),
            )
        }
    }

    /// A method of `class`, of the kind that the interpreter calls most quickly.
    pub fn method<'py>(
        self,
        class: &Bound<'py, PyType>,
        name: &str,
        doc: &str,
    ) -> PyResult<Object<'py>> {
        let definition = self.definition(name, doc)?;
        // SAFETY: the definition is never freed, and its flags fit its function.
        unsafe {
            Bound::from_owned_ptr_or_err(
                class.py(),
                ffi::PyDescr_NewMethod(class.as_type_ptr(), definition),
            )
        }
    }
}

unsafe extern "C" fn enter<A: Answer>(
    this: *mut ffi::PyObject,
    values: *const *mut ffi::PyObject,
    positional: ffi::Py_ssize_t,
    names: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    // SAFETY: CPython calls a method with the thread attached. PyO3 is not told so, which takes time,
    // and so puts off the dropping of any `Py` until it is. That is no later than the next `forward`.
    let py = unsafe { Python::assume_attached() };
    // SAFETY: for the length of the call CPython lends `this`, a tuple of names or null, and a
    // value for each position and name. A `Bound` is laid out as a pointer.
    let (this, names, values) = unsafe {
        let names = Borrowed::from_ptr_or_opt(py, names).map(|it| it.cast_unchecked::<PyTuple>());
        let count = positional as usize + names.map_or(0, |names| names.len());
        let values = if count == 0 { &[] } else { slice::from_raw_parts(values.cast(), count) };
        (Borrowed::from_ptr(py, this), names, values)
    };
    let answer = || A::answer(&this, values, names.as_deref());
    let answer = catch_unwind(AssertUnwindSafe(answer))
        .unwrap_or_else(|_| Err(PySystemError::new_err("touchmove has a bug")));
    answer.map(Bound::into_ptr).unwrap_or_else(|error| {
        Python::attach(|py| error.restore(py));
        ptr::null_mut()
    })
}
