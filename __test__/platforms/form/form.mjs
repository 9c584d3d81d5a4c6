import isUrlHttp from 'is-url-http'

const form = document.querySelector('form')

form.addEventListener('submit', event => {
  event.preventDefault()
  form.querySelector('output').value = isUrlHttp(form.website.value) ? 'Saved' : 'Not a web address'
})
