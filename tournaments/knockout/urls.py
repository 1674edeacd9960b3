from django.urls import URLPattern

app_name = "knockout"
urlpatterns: list[URLPattern] = []
