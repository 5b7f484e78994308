apiVersion: apps/v1
kind: Deployment
metadata:
  name: panjue-worker
spec:
  # scaling.yaml sets the number of replicas.
  selector:
    matchLabels: {app: panjue-worker}
  template:
    metadata:
      labels: {app: panjue-worker}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8080"}
    spec:
      containers:
        - name: panjue
          args: [worker]
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 1536Mi}
          readinessProbe:
            httpGet: {path: /readyz, port: web}
            timeoutSeconds: 5
